"use strict";
// A service worker: it keeps a copy of each file fetched, for when the network is gone.

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const {request} = event;
  if (request.method === "GET" && request.url.startsWith(registration.scope)) {
    event.respondWith(freshOrKept(request));
  }
});

async function freshOrKept(request) {
  const kept = await caches.open(`arad-practice:${registration.scope}`);
  const name = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  try {
    const reply = await fetch(request);
    if (reply.ok) await kept.put(name, reply.clone()).catch(() => {}); // a full disk is no reason to fail
    return reply;
  } catch {
    return await kept.match(name) ?? Response.error();
  }
}
