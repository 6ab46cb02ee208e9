// Tap to roll on a random table. Each row's chance was worked out when the site was built.
// renderers/html/roll_lookup.py says what the figure's data holds.

{
  const MARGIN = 8;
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
  // The texts are HTML, whose tags and entities are no words.
  const WORD = /(<[^>]*>|&\w+;)|[\p{L}\p{N}]+(?:['’-][\p{L}\p{N}]+)*/gu;
  const FIRST_LETTER = /^((?:<[^>]*>|&\w+;|[^<&\p{L}\p{N}])*)([\p{L}\p{N}])/u;
  const plain = (text) => text.replace(/<[^>]*>|&\w+;/g, "");
  const capital = (text) => text.replace(FIRST_LETTER, (_, before, letter) => before + letter.toUpperCase());
  const CASES = {
    lower: (text) => text.toLowerCase(),
    title: (text) => capital(text.replace(WORD, (word, markup) => (markup || SMALL_WORD.test(word) ? word : capital(word)))),
  };

  function takesAn(text) {
    const words = plain(text).replace(/^[^\p{L}\p{N}]*/u, "").normalize("NFD").replace(/[\u0300-\u036f]/g, "");
    const letters = SPELT_OUT.exec(words);
    return letters ? letters[1] : TAKES_AN.test(words);
  }

  function series(items, last) {
    const texts = items.filter(Boolean);
    const comma = texts.some((text) => text.includes(",")) ? "; " : ", ";
    const joints = texts.slice(0, -1).map((text) => (SENTENCE_END.test(plain(text)) ? " " : comma));
    if (last && joints.length) joints[joints.length - 1] = ` ${last} `;
    return texts.map((text, place) => text + (joints[place] ?? "")).join("");
  }

  // Fills in a text, and adds the dice of its blanks to `thrown`. `taken` has the rows drawn so far.
  // An `article` goes by the words after it, and an empty one gives them a capital.
  function filled(parts, choices, thrown, taken = new Set()) {
    function once(choice, drawn) {
      const { name, dice, results } = choices[choice];
      const weights = results.map(([weight, , , row]) => (taken.has(`${drawn} ${row}`) ? 0 : weight));
      const [, totals, inner, row] = results[rulewright.draw(weights)];
      if (drawn) taken.add(`${drawn} ${row}`);
      if (dice) thrown.push(rulewright.diceFor(dice, totals, name));
      return filled(inner, choices, thrown);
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

  function copyOf(cell) {
    const copy = make("div", { innerHTML: cell.innerHTML });
    for (const element of copy.querySelectorAll("[id]")) element.removeAttribute("id");
    return copy;
  }

  // Only the links that the table prints have been checked, so a result borrows their addresses.
  function withLinks(innerHTML, row) {
    const said = make("div", { innerHTML });
    for (const link of said.querySelectorAll("a")) {
      const printed = [...row.querySelectorAll("a[href]")].find((each) => each.textContent === link.textContent);
      if (printed) link.href = printed.href;
      else link.replaceWith(...link.childNodes);
    }
    return said;
  }

  function resultOf(row, figure) {
    const { dice, named, choices } = JSON.parse(figure.dataset.choices);
    const results = JSON.parse(row.dataset.results);
    const [, totals, columns] = results[rulewright.draw(results.map(([weight]) => weight))];
    const thrown = dice ? [rulewright.diceFor(dice, totals)] : [];
    const cellsOf = (line) => [...line.cells].slice(1).filter((cell) => !cell.matches(".rw-chance"));
    const taken = new Set();
    const texts = columns
      ? columns.map((parts) => withLinks(filled(parts, choices, thrown, taken), row))
      : (row.cells ? cellsOf(row) : [row]).map(copyOf);
    const headings = named ? cellsOf(figure.querySelector("thead tr")) : [];
    const said = make("div", { className: "rw-said" });
    for (const [place, text] of texts.entries()) {
      if (!text.textContent.trim() && !text.querySelector("img")) continue;
      const textContent = headings[place]?.textContent.trim();
      if (textContent) text.prepend(make("b", { className: "rw-column-name", textContent }), " ");
      said.append(text, " ");
    }
    const line = make("div", { className: "rw-thrown" });
    line.append(...thrown.filter(Boolean));
    return [line, said];
  }

  // The result follows the reader to the row, unless it is so tall that it would hide it.
  function bringIntoView(row, roller, result) {
    const follows = roller.classList.toggle("rw-follows", Boolean(row.cells) && roller.offsetHeight < innerHeight / 2);
    if (!row.cells) return rulewright.reveal(result);
    result.style.minHeight = follows ? `${result.offsetHeight}px` : "";
    if (!follows) return result.scrollIntoView({ block: "nearest" });
    const { top, bottom } = row.getBoundingClientRect();
    const above = top - parseFloat(getComputedStyle(roller).top) - roller.offsetHeight;
    const below = bottom + MARGIN - innerHeight;
    const behavior = matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth";
    scrollBy({ top: Math.min(above, Math.max(below, 0)), behavior });
  }

  document.addEventListener("click", ({ target }) => {
    const roller = target.closest(".rw-roller > .rw-roll")?.parentElement;
    if (!roller) return;
    const figure = roller.closest("[data-rw-roll]");
    const rows = [...figure.querySelectorAll("[data-chance]")];
    const row = rows[rulewright.draw(rows.map(chanceOf))];
    const result = roller.querySelector(".rw-roll-result");
    rulewright.markRolled(rows, row);
    result.replaceChildren(...resultOf(row, figure));
    bringIntoView(row, roller, result);
  });

  function addButtons() {
    for (const figure of document.querySelectorAll("[data-rw-roll]:not(:has(> .rw-roller))")) {
      const roller = make("div", { className: "rw-roller" });
      roller.append(
        make("button", { type: "button", className: "rw-roll", textContent: rulewright.words.roll }),
        make("div", { className: "rw-roll-result", role: "status" }),
      );
      const caption = figure.querySelector(":scope > figcaption:first-child");
      if (caption) caption.after(roller);
      else figure.prepend(roller);
    }
  }

  rulewright.onPage(addButtons);
}
