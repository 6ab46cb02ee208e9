// Tap to roll on a random table. Each row's chance was worked out when the site was built.

rulewright.onPage(() => {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function chanceOf(row) {
    const [above, below = 1] = row.dataset.chance.split("/");
    return above / below;
  }

  // A part is text, or the place of a choice: weighted lists of further parts.
  function filled(parts, choices) {
    const drawn = (choice) => filled(choice[rulewright.draw(choice.map(([weight]) => weight))][1], choices);
    return parts.map((part) => (typeof part === "string" ? part : drawn(choices[part]))).join("");
  }

  function resultOf(row, figure) {
    const cells = [...row.cells].filter((cell) => !cell.matches(".rw-chance"));
    const [faces, ...texts] = cells.map((cell) => cell.innerText.trim());
    const { results } = row.dataset;
    const said = results ? [filled(JSON.parse(results), JSON.parse(figure.dataset.choices ?? "[]"))] : texts;
    return [faces, ...said].filter(Boolean).join(" · ");
  }

  for (const figure of document.querySelectorAll("[data-rw-roll]")) {
    const rows = [...figure.querySelectorAll("tr[data-chance]")];
    const button = make("button", { type: "button", className: "rw-roll" });
    const result = make("div", { className: "rw-roll-result", role: "status" });
    const roller = make("div", { className: "rw-roller" });
    button.textContent = rulewright.words.roll;
    button.addEventListener("click", () => {
      const row = rows[rulewright.draw(rows.map(chanceOf))];
      rulewright.markRolled(rows, row);
      const textContent = rulewright.words.rolled.replace("{result}", () => resultOf(row, figure));
      result.replaceChildren(make("div", { textContent }));
      rulewright.reveal(result);
    });
    roller.append(button, result);
    const caption = figure.querySelector(":scope > figcaption:first-child");
    if (caption) caption.after(roller);
    else figure.prepend(roller);
  }
});
