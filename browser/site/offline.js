// The service worker. It keeps a copy of the site, so that it works offline. The next page to open gets the newest copy.
//
// All that the page loads lies in a folder that is named for its contents, so a page can't get files of two versions.
// Each version has its own cache. The page goes into that last, so a cache that has the page is complete.

/** @type {{version: string, page: string, files: {[path: string]: string}}} The build writes this, with files' hashes. */
const SITE = { version: "", page: "", files: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
const PREFIX = `patience-solver ${HOME} `; // a host may serve several copies
const CACHE = PREFIX + SITE.version;

worker.addEventListener("install", (event) => event.waitUntil(fill().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
worker.addEventListener("message", (event) =>
  event.waitUntil(report(/** @type {Client} */ (event.source), event.data)),
);

/** Fetches whatever the cache lacks. That may be everything again, as any site of the same origin can delete it. */
async function fill() {
  const cache = await caches.open(CACHE);
  /** @type {(path: string, get: () => Promise<Response>) => Promise<void>} */
  const keep = async (path, get) => {
    if (!(await cache.match(path, { ignoreVary: true }))) await cache.put(path, await get());
  };
  await Promise.all([
    // The page has just loaded most of these, so the browser's own cache has them, unless its copy is damaged.
    ...Object.entries(SITE.files).map(([path, integrity]) =>
      keep(path, () => fetch(path, { integrity }).catch(() => fetchAnew(path, integrity))),
    ),
    // These have the same address in every version, so the browser's cache may have an older one.
    ...["manifest.json", "icon.png"].map((path) => keep(path, () => fetchAnew(path))),
  ]);
  await keep(HOME, pageAsBuilt);
}

/** Some hosts add scripts to a page, so no hash can check theirs. Only its headers are taken, as they may guard it. */
async function pageAsBuilt() {
  const headers = new Headers((await fetchAnew(HOME)).headers);
  for (const name of ["Content-Length", "Content-Encoding"]) headers.delete(name);
  return new Response(SITE.page, { headers });
}

/** @param {string} path @param {string} [integrity] */
async function fetchAnew(path, integrity) {
  const response = await fetch(path, { integrity, cache: "reload" });
  if (!response.ok) throw new Error(`${path} gave status ${response.status}`);
  return response;
}

/**
 * Answers keeping.js, which asks whether the site would work offline.
 * @param {Client} page
 * @param {string} version The one that the page runs.
 */
async function report(page, version) {
  const isKept = await fill().then(
    () => true,
    () => false,
  );
  if (version === SITE.version) await deleteOtherVersions(page);
  page.postMessage({ version: SITE.version, isKept });
}

/** Unless another page is open, which may run an older one, or a newer one is being fetched. @param {Client} page */
async function deleteOtherVersions(page) {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  const isAlone = (await worker.clients.matchAll()).every(({ id }) => id === page.id);
  const { installing, waiting } = worker.registration;
  if (isAlone && !installing && !waiting) await Promise.all(others.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answer(request) {
  const isPage = [HOME, `${HOME}index.html`].includes(request.url.split(/[?#]/)[0]);
  const own = await caches.match(isPage ? HOME : request, { cacheName: CACHE, ignoreVary: true });
  // A page that was opened before an update asks for the files of its own version.
  const older = own || isPage ? undefined : await caches.match(request, { ignoreVary: true });
  return own ?? older ?? fetch(request);
}
