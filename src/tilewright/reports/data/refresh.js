/**
 * Keeps a page of a static site up to date. It polls version.js, and gets the page again when that
 * changes. It is not a module, because a browser loads none from a file on disk.
 */

(() => {
  const POLL_MILLISECONDS = 5000;
  const TIMEOUT_MILLISECONDS = 60_000;
  const root = document.documentElement;
  const isOnDisk = location.protocol === "file:";
  const frames = () => [...document.querySelectorAll(".report .frame")];
  const folds = () => [...document.querySelectorAll("details")];
  /** The version that the page is known to match. At first it may have come from a cache. */
  let shown = "";
  let markup = document.querySelector("main")?.outerHTML;
  let isChecking = false;

  /** Adds the time to an address, so that no cache on the way has an answer for it. */
  const uncached = (/** @type {string} */ path) => `${path}?t=${Date.now()}`;

  /** @returns {Promise<string>} The site's version, or nothing if it cannot be had. */
  function loadVersion() {
    return new Promise((resolve) => {
      const script = document.createElement("script");
      const timer = setTimeout(finish, TIMEOUT_MILLISECONDS);
      function finish() {
        clearTimeout(timer);
        script.remove();
        resolve(root.dataset.version ?? "");
      }
      script.onload = script.onerror = finish;
      script.src = uncached("version.js");
      document.head.append(script);
    });
  }

  /** Replaces the page's content if it has changed. Throws if the page cannot be had. */
  async function refresh() {
    const request = new AbortController();
    setTimeout(() => request.abort(), TIMEOUT_MILLISECONDS);
    const options = { cache: /** @type {const} */ ("no-store"), signal: request.signal };
    const response = await fetch(uncached(location.pathname), options);
    // A page that has been removed, such as that of an unpaired round, stays as it is.
    if (response.status === 404) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.querySelector("main");
    // A hotel's network may answer any request with its own sign-in page.
    if (!fresh || !page.querySelector('meta[name="generator"][content="Tilewright"]'))
      throw new Error("This is not a page of the site.");
    if (fresh.outerHTML === markup) return;
    markup = fresh.outerHTML;
    const [left, top] = [scrollX, scrollY];
    const [across, open] = [frames().map((x) => x.scrollLeft), folds().map((x) => x.open)];
    document.title = page.title;
    document.querySelector("main")?.replaceWith(fresh);
    folds().forEach((fold, n) => (fold.open = open[n] ?? false));
    frames().forEach((frame, n) => (frame.scrollLeft = across[n] ?? 0));
    scrollTo(left, top);
  }

  async function check() {
    if (isChecking || document.hidden) return;
    isChecking = true;
    try {
      const version = await loadVersion();
      if (!version || version === shown) return;
      if (!isOnDisk) await refresh();
      else if (shown) location.reload(); // which keeps the scroll position
      shown = version;
    } catch {
      // The next check tries again.
    } finally {
      isChecking = false;
    }
  }

  setInterval(check, POLL_MILLISECONDS);
  document.addEventListener("visibilitychange", check);
  check();
})();
