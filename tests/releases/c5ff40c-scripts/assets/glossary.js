// Marks the first use of each glossary term on a page, and defines it on tap or focus.

rulewright.onPage(() => {
  const source = document.querySelector(".rw-terms");
  if (!source) return;
  const page = source.closest("article, main, [role=main]") ?? source.parentElement;
  const UNMARKED =
    "a, button, code, pre, kbd, label, summary, script, style, svg, th, figure, [hidden], " +
    ".admonition-title, .rw-term, .rw-definition, h1, h2, h3, h4, h5, h6";
  const MARGIN = 8;

  const entries = [...source.children];
  // One pattern for them all, longest first, so that "bond test" is never taken for "bond".
  const any = entries.map((entry) => `(${entry.dataset.pattern})`).join("|");
  // Thai, Chinese, Japanese and Korean put no space between a word and what follows it.
  const letter = /[^\P{L}\u0e00-\u0eff\u2e80-\ud7ff]|[\d_]/u.source;
  const terms = new RegExp(`(?<!${letter})(?:${any})(?!${letter})`, "giu");

  function place(term, definition) {
    const line = [...term.getClientRects()].at(-1);
    const frame = definition.offsetParent.getBoundingClientRect();
    const room = document.documentElement.clientWidth - definition.offsetWidth - MARGIN;
    const below = line.bottom + definition.offsetHeight + MARGIN < innerHeight;
    const top = below ? line.bottom + MARGIN / 2 : line.top - definition.offsetHeight - MARGIN / 2;
    definition.style.left = `${Math.max(MARGIN, Math.min(line.left, room)) - frame.left}px`;
    definition.style.top = `${top - frame.top}px`;
  }

  // A span, as a button would not break across lines with the words around it.
  function mark(range, definition) {
    const term = Object.assign(document.createElement("span"), { className: "rw-term", tabIndex: 0 });
    range.surroundContents(term);
    term.role = "button";
    term.setAttribute("aria-describedby", definition.id);
    page.append(definition);
    const show = (shown) => {
      definition.hidden = !shown;
      term.ariaExpanded = shown;
      if (shown) place(term, definition);
    };
    const leave = ({ relatedTarget: next }) => next === term || definition.contains(next) || show(false);
    show(false);
    term.addEventListener("focus", () => show(true));
    term.addEventListener("click", () => show(true));
    term.addEventListener("blur", leave);
    definition.addEventListener("focusout", leave);
    term.addEventListener("keydown", (event) => {
      if (event.key === "Escape") show(false);
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      show(definition.hidden);
    });
    // Safari keeps the focus where it is when a tap lands on plain text.
    document.addEventListener("pointerdown", (event) => leave({ relatedTarget: event.target }));
  }

  const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  const firstUses = new Map();
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (text.parentElement.closest(UNMARKED)) continue;
    for (const found of text.data.matchAll(terms)) {
      const entry = entries[found.slice(1).findIndex((group) => group !== undefined)];
      if (firstUses.has(entry)) continue;
      const range = new Range();
      range.setStart(text, found.index);
      range.setEnd(text, found.index + found[0].length);
      firstUses.set(entry, range);
    }
  }
  // From the end, so that marking one use doesn't move those before it.
  for (const [entry, range] of [...firstUses].reverse()) mark(range, entry);
});
