// It keeps one build of the site for visits with no network. The build puts BUILD before this text.

/* global BUILD */
/** @type {{version: string, files: string[]}} */
// @ts-expect-error: BUILD is not in this file.
const { version, files } = BUILD;
/** @type {any} */
const worker = self;
const ROOT = worker.registration.scope;
const PREFIX = `svmviz ${ROOT} `;
const PATIENCE = 3000; // ms to wait for a newer page, on a network that is there but slow

/** An asset's address names its content, so any build's copy will do. @param {string} file */
async function fetched(file) {
  const kept = file.startsWith("assets/") && (await caches.match(ROOT + file));
  const response = kept || (await fetch(ROOT + file, { cache: file.startsWith("assets/") ? "default" : "no-cache" }));
  if (!response.ok) throw new Error(`${file} is missing.`);
  if (!response.redirected) return response;
  // Some hosts redirect from index.html to its folder, and a browser refuses that as a page.
  return new Response(response.body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
}

async function install() {
  const cache = await caches.open(PREFIX + version);
  // One at a time, so that a phone has neither its network nor its memory taken up.
  for (const file of files) await cache.put(ROOT + file, await fetched(file));
  await worker.skipWaiting();
}

/** A phone never asks for it. @param {string} file */
async function keptOnUse(file) {
  const response = await fetched(file);
  await (await caches.open(PREFIX + version)).put(ROOT + file, response.clone()).catch(() => {});
  return response;
}

/** The build before this one stays, because a tab that is open may still need its parts. */
async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + version);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request @param {string} file */
async function page(request, file) {
  const kept = await caches.match(ROOT + file, { cacheName: PREFIX + version });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, kept));
  return Promise.race([fresh.then((response) => (response.status < 500 ? response : kept)).catch(() => kept), late]);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  const file = request.url.slice(ROOT.length).split(/[?#]/)[0] || "index.html";
  if (file.startsWith("assets/plotly")) event.respondWith(keptOnUse(file));
  else if (file.startsWith("assets/"))
    event.respondWith(caches.match(ROOT + file).then((kept) => kept ?? fetch(request)));
  else if (files.includes(file)) event.respondWith(page(request, file));
});
