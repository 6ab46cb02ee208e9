// Keeps this tab's page as the author last saved it.
(() => {
  "use strict";

  const stateIn = (page) => JSON.parse(page.getElementById("rw-preview")?.textContent ?? "{}");
  const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
  const fresh = (address) => fetch(address, { cache: "no-store" });
  // The parts that Material's own instant navigation replaces.
  const PARTS = ["container", "header-topic", "skip", "tabs"].map((name) => `[data-md-component=${name}]`);
  const PLACE = "rulewright place";
  const isNotice = Boolean(document.getElementById("rw-notice"));
  let shown = stateIn(document);
  let latest = shown.version;

  // What the reader has opened or chosen, under names that outlast an edit.
  function controls() {
    const named = new Map();
    for (const each of document.querySelectorAll("main details, .md-nav__toggle[id], .tabbed-set > input")) {
      let name = each.id || each.querySelector("summary")?.textContent.trim();
      while (named.has(name)) name += "+";
      named.set(name, [each, each.matches("details") ? "open" : "checked"]);
    }
    return [...named];
  }
  const menus = () => [...document.querySelectorAll(".md-sidebar__scrollwrap")];
  const place = () => ({
    top: scrollY,
    menus: menus().map((menu) => menu.scrollTop),
    controls: Object.fromEntries(controls().map(([name, [each, key]]) => [name, each[key]])),
  });
  function restore(was) {
    for (const [name, [each, key]] of controls()) each[key] = was.controls[name] ?? each[key];
    menus().forEach((menu, number) => (menu.scrollTop = was.menus[number]));
    scrollTo({ top: was.top, behavior: "instant" });
  }

  // The place is kept over a notice too, for when the mistake is mended.
  function load(address, isSamePage) {
    const was = isNotice ? JSON.parse(sessionStorage.getItem(PLACE)) : place();
    const path = new URL(address).pathname;
    sessionStorage.setItem(PLACE, JSON.stringify(isSamePage && was ? { ...was, path } : null));
    // The browser would go back to where the notice was scrolled to.
    history.scrollRestoration = "manual";
    if (path === location.pathname) location.reload();
    else location.replace(address);
    return new Promise(() => {});
  }
  if (!isNotice) {
    const was = JSON.parse(sessionStorage.getItem(PLACE));
    sessionStorage.removeItem(PLACE);
    addEventListener("beforeunload", () => sessionStorage.getItem(PLACE) || (history.scrollRestoration = "auto"));
    if (was?.path === location.pathname) {
      addEventListener("load", () => document.fonts.ready.then(() => restore(was)));
    }
  }

  function swap(page) {
    const was = place();
    for (const part of PARTS) {
      const replacement = page.querySelector(part);
      if (replacement) document.querySelector(part)?.replaceWith(replacement);
    }
    document.title = page.title;
    // Material sets up its tables and menus again, and so does whatever else listens to it.
    window.document$?.next(document);
    document.dispatchEvent(new CustomEvent("rulewright:content", { detail: { toldTheme: Boolean(window.document$) } }));
    restore(was);
  }

  async function refresh() {
    const response = await fresh(location.href);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const state = stateIn(page);
    const heading = (each) => each.querySelector("h1")?.textContent;
    if (response.redirected) await load(response.url, isNotice || heading(page) === heading(document));
    // It was renamed while no preview was running.
    if (state.isMissing && !shown.isMissing && !isNotice) await load(`${location.origin}/`, false);
    if (state.look !== shown.look) await load(location.href, true);
    if (state.content !== shown.content) {
      // A script runs only as its page loads.
      const scripts = [...page.querySelectorAll("article script")].some((each) => !each.type.includes("json"));
      if (scripts || !page.querySelector(PARTS[0])) await load(location.href, true);
      swap(page);
    }
    shown = state;
  }

  let refreshing = null;
  async function catchUp() {
    // The page that the author is looking at comes first.
    await pause(document.hidden ? 500 : 0);
    await refresh().catch(() => pause(1000));
    refreshing = null;
    if (shown.version !== latest) await hearOf("");
  }

  // They may quote secrets, so they are fetched only when the author opens them.
  const warnings = document.getElementById("rw-warnings");
  async function listWarnings() {
    const texts = warnings.firstElementChild.open ? await (await fresh("{{ warnings }}")).json() : [];
    const items = texts.map((textContent) => Object.assign(document.createElement("pre"), { textContent }));
    warnings.querySelector("div").replaceChildren(...items);
  }
  warnings.firstElementChild.addEventListener("toggle", listWarnings);

  function hear(news) {
    latest = news.version;
    warnings.hidden = !news.warnings || isNotice;
    warnings.querySelector("summary").textContent = `${news.warnings} warning${news.warnings === 1 ? "" : "s"}`;
    listWarnings().catch(() => {});
    if (latest !== shown.version) refreshing ??= catchUp();
  }

  const tabs = new BroadcastChannel("rulewright preview");
  tabs.onmessage = ({ data }) => hear(data);
  async function hearOf(after) {
    try {
      const news = await (await fresh(`{{ news }}?after=${after}`)).json();
      tabs.postMessage(news);
      hear(news);
    } catch (stopped) {
      await pause(500);
    }
  }

  // That of a site once served on this port would answer from its copy, and add our pages to it.
  async function dismissOfflineWorker() {
    if (navigator.serviceWorker.controller) {
      await (await navigator.serviceWorker.getRegistration())?.unregister();
      await load(location.href, true);
    }
    for (const name of await caches.keys()) {
      if (name.startsWith(`rulewright ${location.origin}/ `)) await caches.delete(name);
    }
  }

  async function follow() {
    await dismissOfflineWorker().catch(() => {});
    await hearOf("");
    // A browser has six connections to a host, so the tabs take turns to hold one open.
    for (;;) await navigator.locks.request("rulewright preview", () => hearOf(latest));
  }
  // The tab whose turn it is may have been put to sleep.
  document.addEventListener("visibilitychange", () => document.hidden || hearOf(""));
  follow();
})();
