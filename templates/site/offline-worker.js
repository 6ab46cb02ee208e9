// Keeps the site for use with no signal. The network comes first, so a new build shows at once.
"use strict";

const BUILD = {{ digest | tojson }};
const FILES = {{ addresses | tojson }};
const NOT_KEPT = {{ not_kept | tojson }};

const ROOT = self.registration.scope;
// Several sites may share a host, and with it the caches.
const PREFIX = `rulewright ${ROOT} `;
const CACHE = PREFIX + BUILD;
// With one bar of signal a request can hang for minutes; the kept copy is better than that.
const PATIENCE_MS = 2500;
// After one such wait, the files that a page goes on to ask for don't wait in their turn.
const WEAK_SIGNAL_MS = 15000;
const AT_ONCE = 6;
let weakUntil = 0;

// One key for each file, whatever the query or the escaping, with or without "index.html".
function keyOf(address) {
  const url = new URL(address, ROOT);
  const path = url.pathname.replace(/\/$/, "/index.html");
  const percent = (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return url.origin + path.replace(/[!$&'()*+,:;=@[\]]/g, percent);
}

async function keep(cache, address, response) {
  // A browser won't show a page from a response that is marked as redirected.
  if (response.status === 200) await cache.put(keyOf(address), new Response(response.body, response));
}

async function keepAll(cache, addresses) {
  const queue = [...new Set(addresses.map((address) => new URL(address, ROOT).href))];
  const work = async () => {
    for (let address; (address = queue.pop()); ) {
      const response = await fetch(address, { cache: "no-cache" });
      // The author's settings may leave a file out, so a missing one is no reason to give up.
      if (!response.ok && response.status !== 404) throw new Error(`${response.status} ${address}`);
      await keep(cache, address, response);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

// The theme's files have hashes in their names, so a built page has to say what they are.
async function themeFiles(cache) {
  const page = new URL(FILES.find((file) => file.endsWith(".html")), ROOT);
  const html = await (await cache.match(keyOf(page))).text();
  const named = [...html.matchAll(/"([^"\s]+\.(?:css|js))"/g)].map((found) => new URL(found[1], page).href);
  const files = named.filter((address) => address.startsWith(ROOT));
{% if not has_our_search %}
  const zensical = html.includes('content="zensical');
  const language = {{ lang | tojson }}.split("-")[0];
  const stemmers = ["stemmer.support", "multi", language].map((name) => `min/lunr.${name}.min.js`);
  const splitters = { ja: ["tinyseg.js"], hi: ["wordcut.js"], th: ["wordcut.js"] }[language] ?? [];
  const lunr = zensical || language === "en" ? [] : [...stemmers, ...splitters];
  files.push(...lunr.map((file) => `assets/javascripts/lunr/${file}`), zensical ? "search.json" : "search/search_index.json");
{% endif %}
  return files;
}

async function install() {
  const cache = await caches.open(CACHE);
  await keepAll(cache, FILES);
  await keepAll(cache, await themeFiles(cache));
  // The site's own address without its last slash is out of this worker's reach. But a host
  // answers it with a lasting redirect, which the browser remembers.
  await fetch(ROOT.slice(0, -1)).then((response) => response.blob()).catch(() => {});
  await self.skipWaiting();
}

// Runs only after a whole install, so a dropped connection leaves the last build in place.
async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

// Hosts find a page without its last slash or its ".html", so the kept copy does too.
async function inPlaceOf(address, cache) {
  const url = new URL(address);
  const stem = url.pathname.replace(/(\/index\.html|\.html|\/)$/, "");
  for (const path of [`${stem}/`, `${stem}.html`]) {
    url.pathname = path;
    if (await cache.match(keyOf(url))) return Response.redirect(url);
  }
  const page = NOT_KEPT.replaceAll({{ root | tojson }}, () => ROOT);
  return new Response(page, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

async function answer(event) {
  const { request } = event;
  const cache = await caches.open(CACHE);
  const kept = await cache.match(keyOf(request.url));
  const fresh = fetch(request, { cache: "no-cache" });
  const keeping = fresh.then((response) => keep(cache, request.url, response.clone()));
  event.waitUntil(keeping.catch(() => {}));
  if (!kept) return request.mode === "navigate" ? fresh.catch(() => inPlaceOf(request.url, cache)) : fresh;
  if (Date.now() < weakUntil) return kept;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => kept), late]);
  if (!response) weakUntil = Date.now() + WEAK_SIGNAL_MS;
  return response && response.status < 500 ? response : kept;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(ROOT)) {
    event.respondWith(answer(event));
  }
});
