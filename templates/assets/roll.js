// Tap to roll on a random table. Each row's chance was worked out when the site was built.

rulewright.onPage(() => {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function chanceOf(row) {
    const [above, below = 1] = row.dataset.chance.split("/");
    return above / below;
  }

  // The engine fits words in just this way: see operations/sentences.py.
  const SPELT_OUT = /^(?:([FHLMNRSX][B-DF-HJ-NP-TV-XZ]*|x(?=-))|U[A-Z]{0,2})(?![A-Za-z'’])/;
  const TAKES_AN =
    /^(?:8|1[18](?:[0-9]{3})*(?![0-9])|h(?:our|onest|onou?r|eir)|[aiæœø]|e(?![uw])|o(?!nce|ne(?![ri])|uija)|u(?![bfgklrstv][aeiou]|kr|nanim|ni(?![nmd]|ss|ro|ll|gn)))/i;
  const SMALL_WORD = /^(?:an?|and|as|at|but|by|for|from|in|of|on|or|the|to|with)$/;
  const SENTENCE_END = /[.!?。！？][\u0022'”’)]*$/;
  const WORD = /[\p{L}\p{N}]+(?:['’-][\p{L}\p{N}]+)*/gu;
  const capital = (text) => text.replace(/[\p{L}\p{N}]/u, (letter) => letter.toUpperCase());
  const CASES = {
    lower: (text) => text.toLowerCase(),
    title: (text) => capital(text.replace(WORD, (word) => (SMALL_WORD.test(word) ? word : capital(word)))),
  };

  function takesAn(text) {
    const words = text.replace(/^[^\p{L}\p{N}]*/u, "").normalize("NFD").replace(/[\u0300-\u036f]/g, "");
    const letters = SPELT_OUT.exec(words);
    return letters ? letters[1] : TAKES_AN.test(words);
  }

  function series(items, last) {
    const texts = items.filter(Boolean);
    const comma = texts.some((text) => text.includes(",")) ? "; " : ", ";
    const joints = texts.slice(0, -1).map((text) => (SENTENCE_END.test(text) ? " " : comma));
    if (last && joints.length) joints[joints.length - 1] = ` ${last} `;
    return texts.map((text, place) => text + (joints[place] ?? "")).join("");
  }

  // A part is text, or a choice: a weighted list of further parts, by its place among `choices`.
  // An `article` goes by the words after it, and an empty one gives them a capital.
  function filled(parts, choices) {
    const taken = new Set();
    function once(choice, drawn) {
      const weights = choices[choice].map(([weight], row) => (taken.has(`${drawn} ${row}`) ? 0 : weight));
      const row = rulewright.draw(weights);
      if (drawn) taken.add(`${drawn} ${row}`);
      return filled(choices[choice][row][1], choices);
    }
    function rolled({ choice, count, drawn, last, case: letters }) {
      const length = count === undefined ? 1 : Number(once(count));
      const text = series(Array.from({ length }, () => once(choice, drawn)), last);
      return letters ? CASES[letters](text) : text;
    }
    function joined(rest, piece) {
      if (typeof piece === "string") return piece + rest;
      return piece.article ? piece.article + (takesAn(rest) ? "n" : "") + rest : capital(rest);
    }
    const pieces = parts.map((part) => (typeof part === "number" ? once(part) : part.choice === undefined ? part : rolled(part)));
    return pieces.reduceRight(joined, "").trim();
  }

  function resultOf(row, figure) {
    const cells = row.cells ? [...row.cells].filter((cell) => !cell.matches(".rw-chance")) : [null, row];
    const [faces, ...texts] = cells.map((cell) => cell?.innerText.trim());
    const { results } = row.dataset;
    const said = results ? [filled(JSON.parse(results), JSON.parse(figure.dataset.choices ?? "[]"))] : texts;
    return [faces, ...said].filter(Boolean).join(" · ");
  }

  for (const figure of document.querySelectorAll("[data-rw-roll]")) {
    const rows = [...figure.querySelectorAll("[data-chance]")];
    const button = make("button", { type: "button", className: "rw-roll" });
    const result = make("div", { className: "rw-roll-result", role: "status" });
    const roller = make("div", { className: "rw-roller" });
    button.textContent = rulewright.words.roll;
    button.addEventListener("click", () => {
      const row = rows[rulewright.draw(rows.map(chanceOf))];
      rulewright.markRolled(rows, row);
      const said = resultOf(row, figure);
      const textContent = row.cells ? rulewright.words.rolled.replace("{result}", () => said) : said;
      result.replaceChildren(make("div", { textContent }));
      rulewright.reveal(result);
    });
    roller.append(button, result);
    const caption = figure.querySelector(":scope > figcaption:first-child");
    if (caption) caption.after(roller);
    else figure.prepend(roller);
  }
});
