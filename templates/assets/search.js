// The search box. Its index and its library are fetched when a reader first opens it.

(() => {
  const header = document.querySelector(".md-header__inner");
  if (!rulewright.search || !header) return;
  const { words, endings } = rulewright.search;
  const AT_A_TIME = 20;
  const PREVIEW = 220;
  const ICONS = { search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 20.5 20.5", close: "M6 6l12 12M18 6 6 18" };

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }
  const icon = (name) => element("span", { innerHTML: `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>` }).firstChild;

  const label = rulewright.words.search;
  const opener = element("button", { type: "button", className: "rw-search-open", ariaLabel: label, ariaHasPopup: "dialog" }, icon("search"), element("span", {}, label));
  const box = element("input", { type: "search", ariaLabel: label, placeholder: label, autocomplete: "off", autocapitalize: "off", spellcheck: false, enterKeyHint: "go" });
  const closer = element("button", { type: "button", ariaLabel: words.close }, icon("close"));
  const form = element("form", { role: "search" }, icon("search"), box, closer);
  const status = element("p", { role: "status" });
  const list = element("ol", {});
  const more = element("button", { type: "button", className: "rw-search-more", hidden: true }, words.more);
  const output = element("div", { className: "rw-search-output" }, status, list, more);
  const dialog = element("dialog", { className: "rw-search", ariaLabel: label }, form, output);

  // Under a plain `mkdocs build`, an author's own list of plugins brings back the theme's search.
  for (const theirs of header.querySelectorAll("[for=__search], .md-search")) theirs.remove();
  header.insertBefore(opener, header.querySelector(".md-header__source"));
  document.body.append(dialog);

  const games = [...rulewright.games].sort((first, second) => second.folder.length - first.folder.length);
  const gameOf = (address) => games.find(({ folder }) => folder === "./" || address.startsWith(folder));
  let loading, searcher, results = [];

  const script = (name) =>
    new Promise((onload, onerror) => {
      document.head.append(element("script", { src: new URL(`assets/rulewright/${name}`, rulewright.root), charset: "utf-8", onload, onerror }));
    });

  async function load() {
    status.textContent = words.loading;
    dialog.ariaBusy = true;
    // After an edit in the preview, the old index must not answer.
    searcher = null;
    show([]);
    try {
      await Promise.all([script("search-index.js"), window.MiniSearch || script("vendor/minisearch.js")]);
    } catch {
      status.textContent = words.failed;
      loading = dialog.ariaBusy = null;
      return;
    }
    searcher = rulewright.searcher(rulewright.searchPages, { endings, gameOf });
    const { whole } = searcher;
    search();
    await whole;
    dialog.ariaBusy = searcher?.whole !== whole;
    search();
  }

  function marked(text, terms) {
    const pieces = [];
    let done = 0;
    for (const [start, end] of searcher.spans(text, terms)) {
      pieces.push(text.slice(done, start), element("mark", {}, text.slice(Math.max(done, start), end)));
      done = Math.max(done, end);
    }
    return [...pieces, text.slice(done)];
  }

  // A place that was asked for by name shows how it starts; any other, the sentence that has the word.
  function preview({ place, terms, isNamed }) {
    const text = place.text || place.ruleBelow;
    const at = isNamed ? 0 : (searcher.spans(text, terms)[0]?.[0] ?? 0);
    const before = text.slice(0, at);
    const sentence = before.match(/^[^]*(?:[.!?]\s|[\n。])/)?.[0].length ?? 0;
    const isFar = at - sentence > PREVIEW / 3;
    const start = isFar ? Math.max(before.lastIndexOf(" ", at - PREVIEW / 6) + 1, at - PREVIEW / 3) : sentence;
    const rest = text.slice(start).replace(/([^.!?:;,。”…])\n/g, "$1 · ").replaceAll("\n", " ");
    const shown = rest.length > PREVIEW ? `${rest.slice(0, PREVIEW).replace(/[\s.,;:·]*\s\S{0,20}$/, "")}…` : rest;
    return isFar ? `…${shown}` : shown;
  }

  function showMore() {
    const items = results.slice(list.children.length, list.children.length + AT_A_TIME).map((result) => {
      const { place, terms } = result;
      const link = element(
        "a",
        { href: new URL(place.address, rulewright.root) },
        element("strong", {}, ...marked(place.name, terms)),
        " ",
        ...(place.secrecy ? [element("span", { className: "rw-secret-tag" }, words[place.secrecy]), " "] : []),
        element("small", {}, place.trail.join(" › ")),
        " ",
        element("p", {}, ...marked(preview(result), terms)),
      );
      return element("li", {}, link);
    });
    list.append(...items);
    more.hidden = list.children.length === results.length;
    return items[0]?.firstChild;
  }

  function show(found) {
    results = found;
    list.replaceChildren();
    output.scrollTop = 0;
    showMore();
  }

  function search() {
    if (!searcher) return;
    const query = box.value.trim();
    show(searcher.find(query, gameOf(location.href.slice(rulewright.root.href.length))));
    const none = dialog.ariaBusy === "true" ? words.loading : words.none;
    status.textContent = !query ? words.hint : results.length ? words.found.replace("{count}", results.length) : none;
  }

  function open() {
    dialog.showModal();
    box.select();
    loading ??= load();
  }

  function close() {
    dialog.close();
    // Until the next frame the focus may stay inside, where it would swallow a key.
    if (dialog.contains(document.activeElement)) document.activeElement.blur();
  }

  opener.addEventListener("click", open);
  closer.addEventListener("click", () => close());
  more.addEventListener("click", () => showMore().focus());
  box.addEventListener("input", search);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!results.length) await (loading ??= load());
    list.querySelector("a")?.click();
  });
  // The dialog itself is hit only by a tap on what lies behind it.
  dialog.addEventListener("click", ({ target }) => (target === dialog || target.closest("a")) && close());
  dialog.addEventListener("keydown", (event) => {
    // The theme would turn the page at an N or a P.
    event.stopPropagation();
    if (event.isComposing) return;
    // Left to the browser, the first Escape would only empty the box.
    if (event.key === "Escape") close();
    const step = { ArrowDown: 1, ArrowUp: -1, Escape: 0 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const stops = [box, ...list.querySelectorAll("a")];
    if (step) stops[stops.indexOf(document.activeElement) + step]?.focus();
  });
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.closest("input, textarea, select, [contenteditable]");
    if (!["/", "s", "f"].includes(event.key) || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    open();
  });
  // In the preview, an edit makes the index stale.
  document.addEventListener("rulewright:content", () => (loading = dialog.open ? load() : null));
})();
