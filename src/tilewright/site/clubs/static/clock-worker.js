/** Keeps the game clock's page and its files, so that it loads again with no network. */

const [PAGE, PATIENCE] = ["/clubs/clock", 2000];
const NAMED = /(?:href=|src=|from )"(\/static\/[^"]+|\.\.?\/[^"]+)"/g;
/** @type {any} */
const worker = self;
let isReachable = true;

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepAll()));
worker.addEventListener("fetch", (/** @type {any} */ event) => event.respondWith(answer(event)));

/** The page, what it names, and what those name. */
async function keepAll() {
  const wanted = new Set([new URL(PAGE, location.href).href]);
  for (const address of wanted)
    for (const [, name] of (await (await fetch(address)).text()).matchAll(NAMED))
      wanted.add(new URL(name, address).href);
  await (await caches.open(PAGE)).addAll([...wanted]);
}

/** @param {{ request: Request, waitUntil: (work: Promise<unknown>) => void }} event */
async function answer(event) {
  const [{ url }, isPage] = [event.request, event.request.mode === "navigate"];
  const kept = await caches.match(url, { ignoreSearch: true, ignoreVary: true });
  if (!kept) return fetch(event.request);
  if (!(isPage || isReachable)) return kept;
  const tooSlow = new Promise((done) => setTimeout(done, PATIENCE, null));
  const fresh = await Promise.race([fetch(url).catch(() => null), tooSlow]);
  isReachable = Boolean(fresh?.ok);
  if (isPage && isReachable) event.waitUntil(keepAll().catch(() => {}));
  return fresh?.ok ? fresh : kept;
}
