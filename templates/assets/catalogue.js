// Sorting and filtering a catalogue. Each row's place in every order was worked out by the build.

rulewright.onPage(() => {
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("−", "-").toLowerCase();

  function wordsOf(element) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode.data);
    return folded(texts.join(" ").replace(/\s+/g, " "));
  }

  // A row with nothing in the column has rank 0, and goes last either way. Groups stay as they are.
  function sortBy(table, heading) {
    const wasUp = heading.ariaSort === "ascending";
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.ariaSort = wasUp ? "descending" : "ascending";
    for (const group of table.tBodies) {
      const ranked = [...group.querySelectorAll(":scope > [data-ranks]")].map((row) => {
        const rank = Number(row.dataset.ranks.split(" ")[heading.cellIndex]);
        return { row, place: rank ? (wasUp ? -rank : rank) : Number.MAX_SAFE_INTEGER };
      });
      ranked.sort((first, second) => first.place - second.place);
      const headings = group.querySelectorAll(":scope > .rw-group");
      group.replaceChildren(...headings, ...ranked.map(({ row }) => row));
    }
    table.parentElement.scrollTop = 0;
  }

  function addSorting(table) {
    for (const heading of table.tHead.rows[0].cells) {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "rw-sort" });
      button.append(...heading.childNodes);
      button.addEventListener("click", () => sortBy(table, heading));
      heading.append(button);
    }
  }

  function addFiltering(catalogue, form) {
    const [box, count, reset] = ["input", "output", "button"].map((tag) => form.querySelector(tag));
    const menus = [...form.querySelectorAll("select")];
    let groups;

    // Read at the first use, so that a long page opens no slower for it.
    function read(group) {
      const heading = group.querySelector(".rw-group, .rw-entries-heading");
      const items = [...group.querySelectorAll("[data-item]")].map((element) => ({
        element,
        words: `${wordsOf(element)} ${heading ? wordsOf(heading) : ""}`,
        codes: element.dataset.codes?.split(" ") ?? [],
      }));
      return { group, items };
    }

    function filter() {
      groups ??= [...catalogue.querySelectorAll("[data-group]")].map(read);
      const wanted = folded(box.value).split(/\s+/).filter(Boolean);
      const picked = menus.map((menu) => menu.value).filter(Boolean);
      const shown = new Set();
      for (const { group, items } of groups) {
        for (const { element, words, codes } of items) {
          const fits = wanted.every((word) => words.includes(word)) && picked.every((code) => codes.includes(code));
          element.hidden = !fits;
          if (fits) shown.add(element.dataset.item);
        }
        group.hidden = items.every(({ element }) => element.hidden);
      }
      reset.hidden = !wanted.length && !picked.length;
      count.textContent = reset.hidden ? "" : count.dataset.words.replace("{shown}", shown.size);
    }

    function clear() {
      for (const control of [box, ...menus]) control.value = "";
      filter();
    }

    form.hidden = false;
    form.addEventListener("input", filter);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      box.blur();
    });
    form.addEventListener("reset", (event) => {
      event.preventDefault();
      clear();
      menus.concat(box)[0].focus({ preventScroll: true });
    });
    // A link may lead to an entry that the filter hides.
    document.addEventListener("click", ({ target }) => {
      const link = target.closest("a[href*='#']");
      const entry = link?.pathname === location.pathname && document.getElementById(decodeURIComponent(link.hash.slice(1)));
      if (entry && catalogue.contains(entry) && entry.closest("[data-item][hidden]")) clear();
    });
  }

  for (const catalogue of document.querySelectorAll(".rw-catalogue")) {
    const table = catalogue.querySelector(":scope > .rw-scroll > table");
    const form = catalogue.querySelector(":scope > .rw-filters");
    if (table && table.rows.length > 2) addSorting(table);
    if (form) addFiltering(catalogue, form);
  }
});

// Left to the browser, a row that a link leads to would have its column headings out of sight.
for (const moment of ["load", "hashchange"]) {
  addEventListener(moment, () => document.querySelector(".rw-catalogue tr:target")?.scrollIntoView({ block: "center" }));
}
