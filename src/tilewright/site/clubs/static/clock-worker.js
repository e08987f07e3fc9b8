/** A service worker that caches the game clock's page, so that it reloads with no network. */

const [PAGE, TIMEOUT_MS] = ["/clubs/clock", 2000];
const LINKED_FILE = /(?:href=|src=|from )"(\/static\/[^"]+|\.\.?\/[^"]+)"/g;
/** @type {any} */
const worker = self;
let isReachable = true;

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(cachePage()));
worker.addEventListener("fetch", (/** @type {any} */ event) => event.respondWith(answer(event)));

/** Caches the page, with every style and script that it loads directly or indirectly. */
async function cachePage() {
  const wanted = new Set([new URL(PAGE, location.href).href]);
  for (const address of wanted)
    for (const [, name] of (await (await fetch(address)).text()).matchAll(LINKED_FILE))
      wanted.add(new URL(name, address).href);
  await (await caches.open(PAGE)).addAll([...wanted]);
}

/** @param {{ request: Request, waitUntil: (work: Promise<unknown>) => void }} event */
async function answer(event) {
  const [{ url }, isPage] = [event.request, event.request.mode === "navigate"];
  const kept = await caches.match(url, { ignoreSearch: true, ignoreVary: true });
  if (!kept) return fetch(event.request);
  if (!(isPage || isReachable)) return kept;
  const tooSlow = new Promise((done) => setTimeout(done, TIMEOUT_MS, null));
  const fresh = await Promise.race([fetch(url).catch(() => null), tooSlow]);
  isReachable = Boolean(fresh?.ok);
  if (isPage && isReachable) event.waitUntil(cachePage().catch(() => {}));
  return fresh?.ok ? fresh : kept;
}
