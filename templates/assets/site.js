// What every page needs: the offline copy, and what the other scripts share.

// Material's instant navigation and the preview both swap a page without loading scripts again.
rulewright.onPage = (start) => {
  document.addEventListener("rulewright:content", ({ detail }) => detail?.toldTheme || start());
  if (window.document$) document$.subscribe(() => start());
  else start();
};

// The place of one of the weights, drawn in proportion to them.
rulewright.draw = (weights) => {
  let left = Math.random() * weights.reduce((sum, weight) => sum + weight, 0);
  const drawn = weights.findIndex((weight) => (left -= weight) < 0);
  return drawn < 0 ? weights.findLastIndex((weight) => weight > 0) : drawn;
};

rulewright.markRolled = (rows, rolled) => {
  for (const row of rows) row.classList.toggle("rw-rolled", row === rolled);
};

// A result grows and shrinks from roll to roll. It never shrinks back, so that the button stays
// under the reader's thumb, and the page moves only if the result would be out of sight.
rulewright.reveal = (result) => {
  result.style.minHeight = `${result.offsetHeight}px`;
  result.scrollIntoView({ block: "nearest" });
};

rulewright.onPage(() => {
  // After a plain `mkdocs build`, the page names only a language that Material has words in.
  if (rulewright.lang !== "en") document.documentElement.lang = rulewright.lang;
  document.querySelector(".md-search[role=dialog]")?.setAttribute("aria-label", rulewright.words.search);
  // Whatever scrolls sideways must be in reach of the keyboard.
  const widths = new ResizeObserver((changes) => {
    for (const { target: box } of changes) {
      if (box.classList.toggle("rw-too-wide", box.scrollWidth > box.clientWidth)) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  });
  const boxes = document.querySelectorAll(".md-typeset__scrollwrap, .md-typeset pre > code");
  document.fonts.ready.then(() => boxes.forEach((box) => widths.observe(box)));
});

// With a `repo_url`, Material would ask the repository's host for its stars on every visit.
for (const link of document.querySelectorAll("[data-md-component=source]")) delete link.dataset.mdComponent;

async function keepOffline() {
  const registration = await navigator.serviceWorker.register(new URL("offline-worker.js", rulewright.root));
  navigator.serviceWorker.ready.then(() => {
    const note = Object.assign(document.createElement("div"), { className: "rw-kept" });
    note.textContent = rulewright.words.kept;
    document.querySelector(".md-copyright")?.append(note);
  });
  await registration.update();
}

// A browser doesn't ask the worker for a download, so the page has to.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[download]");
  if (!navigator.serviceWorker?.controller || !link?.href.startsWith(rulewright.root)) return;
  event.preventDefault();
  link.ariaBusy = true;
  const file = await fetch(link.href).then((response) => response.ok && response.blob()).catch(() => null);
  link.ariaBusy = null;
  if (!file) return location.assign(link.href);
  const download = link.download || decodeURIComponent(link.pathname.split("/").at(-1));
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download }).click();
});

// A preview or a plain http:// host has no worker, and the site is whole without one.
if (location.protocol !== "file:") keepOffline().catch(() => {});
