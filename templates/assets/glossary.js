// Marks the first use of each glossary term on a page. popups.js shows its definition.

rulewright.onPage(() => {
  const source = document.querySelector(".rw-terms");
  if (!source) return;
  const page = source.closest("article, main, [role=main]") ?? source.parentElement;
  const HEADINGS = "h1, h2, h3, h4, h5, h6";
  // Only running text is marked, and no label: of a sheet, a card, a stat block or a cast member.
  const UNMARKED =
    `a, button, code, pre, kbd, label, summary, script, style, svg, th, figure, [hidden], [popover], ${HEADINGS}, ` +
    ".admonition-title, .sheet, .rw-stat-block, .rw-traits dt, .rw-held-list, .rw-tried";

  const entries = [...source.children];
  source.remove();
  // Thai, Chinese, Japanese and Korean put no space between a word and what follows it.
  const letter = /[^\P{L}\u0e00-\u0eff\u2e80-\ud7ff]|[\d_]/u.source;
  const wholeWords = (pattern) => new RegExp(`(?<!${letter})(?:${pattern})(?!${letter})`, "giu");
  // One pattern for them all, longest first, so that "bond test" is never taken for "bond".
  const terms = wholeWords(entries.map((entry) => `(${entry.dataset.pattern})`).join("|"));
  // A phrase may run across elements, so these are places in the whole page's text.
  const otherSenses = new Map(
    entries.map((entry) => [entry, entry.dataset.except ? [...page.textContent.matchAll(wholeWords(entry.dataset.except))] : []]),
  );

  // A link to the section that the reader is in would lead nowhere new.
  function dropLinkToHere(term, definition) {
    const link = definition.querySelector(".rw-source a");
    const before = [...page.querySelectorAll(`:scope > :is(${HEADINGS})`)].filter((each) => each.compareDocumentPosition(term) & Node.DOCUMENT_POSITION_FOLLOWING);
    const here = before.length > 1 ? `#${before.at(-1).id}` : "";
    if (link?.pathname === location.pathname && decodeURI(link.hash) === here) link.closest(".rw-source").remove();
  }

  // A span, as a button would not break across lines with the words around it.
  function mark(range, definition) {
    const term = Object.assign(document.createElement("span"), { className: "rw-term", tabIndex: 0, role: "button", ariaExpanded: false });
    range.surroundContents(term);
    term.setAttribute("aria-describedby", definition.id);
    definition.popover = "manual";
    term.after(definition);
    dropLinkToHere(term, definition);
  }

  const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  const firstUses = new Map();
  for (let start = 0; walker.nextNode(); start += walker.currentNode.length) {
    const text = walker.currentNode;
    if (text.parentElement.closest(UNMARKED)) continue;
    for (const found of text.data.matchAll(terms)) {
      const entry = entries[found.slice(1).findIndex((group) => group !== undefined)];
      const isIn = (phrase) => phrase.index <= start + found.index && start + found.index < phrase.index + phrase[0].length;
      if (firstUses.has(entry) || otherSenses.get(entry).some(isIn)) continue;
      const range = new Range();
      range.setStart(text, found.index);
      range.setEnd(text, found.index + found[0].length);
      firstUses.set(entry, range);
    }
  }
  // From the end, so that marking one use doesn't move those before it.
  for (const [entry, range] of [...firstUses].reverse()) mark(range, entry);
});
