// The service worker. It keeps a version's files all or not at all, and the next page to open gets the newest.
//
// All but index.html lie in a folder that is named for their contents, so a page can't get files of two versions.

/** @type {{version: string, files: {[path: string]: string}}} The build writes this, with each file's hash. */
const SITE = { version: "", files: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
const PREFIX = `patience-solver ${HOME} `; // a host may serve several copies
const KEPT = 2; // versions, as a page that was opened before an update still runs the old one

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function install() {
  const requests = Object.entries(SITE.files).map(
    ([path, integrity]) => new Request(path, { integrity, cache: path === "./" ? "reload" : "default" }),
  );
  await (await caches.open(PREFIX + SITE.version)).addAll(requests);
  await worker.skipWaiting();
}

async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + SITE.version);
  await Promise.all(others.slice(0, 1 - KEPT).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const isPage = [HOME, `${HOME}index.html`].includes(request.url.split(/[?#]/)[0]);
  const kept = isPage ? caches.match(HOME, { cacheName: PREFIX + SITE.version }) : caches.match(request);
  return (await kept) ?? fetch(request);
}
