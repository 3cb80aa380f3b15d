"use strict";
// A service worker: it keeps a copy of each file fetched, for when the server is gone, slow or failing.

const PATIENCE = 2000; // milliseconds to wait for a file of which there is a copy
let serverIsDown = false; // whether the page itself last had to come from its copy

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const {request} = event;
  if (request.method === "GET" && request.url.startsWith(registration.scope)) {
    event.respondWith(freshOrKept(request));
  }
});

async function freshOrKept(request) {
  const cache = await caches.open(`arad-practice:${registration.scope}`);
  const name = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  const kept = await cache.match(name), isPage = request.mode === "navigate";
  // A data file is named by its content, so its copy is never out of date.
  if (kept && !isPage && (serverIsDown || name.startsWith(`${registration.scope}data/`))) return kept;
  const fresh = fetchAndKeep(request, cache, name);
  if (!kept) return fresh;
  const reply = await Promise.race([
    fresh.catch(() => null), new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  const usable = reply?.ok || reply?.type === "opaqueredirect"; // such as to a page for signing in
  if (isPage) serverIsDown = !usable;
  return usable ? reply : kept;
}

async function fetchAndKeep(request, cache, name) {
  const reply = await fetch(request);
  if (reply.ok) await cache.put(name, reply.clone()).catch(() => {}); // a full disk is no reason to fail
  return reply;
}
