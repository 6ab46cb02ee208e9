// Takes the place of the worker of a site that was once served on this port, and then goes away.
"use strict";

self.addEventListener("install", (event) => {
  const isFirst = !self.registration.active;
  event.waitUntil(isFirst ? Promise.reject(new Error("The preview keeps no offline copy.")) : self.skipWaiting());
});

async function leave() {
  const kept = (await caches.keys()).filter((name) => name.startsWith(`rulewright ${self.registration.scope} `));
  await Promise.all(kept.map((name) => caches.delete(name)));
  await self.registration.unregister();
  // They may be showing the old site's pages.
  for (const tab of await self.clients.matchAll({ type: "window" })) tab.navigate(tab.url.split("#")[0]);
}

self.addEventListener("activate", (event) => event.waitUntil(leave()));
