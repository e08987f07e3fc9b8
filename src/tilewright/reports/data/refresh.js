/**
 * Keeps a page of a static site up to date. It polls version.js, and gets the page again when that
 * changes. It is not a module, because a browser loads none from a file on disk.
 *
 * The time of the last update is the web server's date for version.js. No file holds a time, so the
 * same results always give the same files.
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
  let updated = isOnDisk ? Date.parse(document.lastModified) : NaN;
  let isRemoved = false;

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
      delete root.dataset.version;
      script.onload = script.onerror = finish;
      script.src = uncached("version.js");
      document.head.append(script);
    });
  }

  /** @type {(path: string, method?: string) => Promise<Response>} */
  function load(path, method = "GET") {
    const request = new AbortController();
    setTimeout(() => request.abort(), TIMEOUT_MILLISECONDS);
    return fetch(uncached(path), { method, cache: "no-store", signal: request.signal });
  }

  /** Returns the time of the last update, or NaN if the server does not give it. */
  async function loadTime() {
    const response = await load("version.js", "HEAD").catch(() => null);
    return Date.parse((response?.ok && response.headers.get("Last-Modified")) || "");
  }

  function describeTime() {
    if (!updated) return "";
    const when = new Date(updated);
    const isToday = when.toDateString() === new Date().toDateString();
    const day = isToday ? "" : ` on ${when.toLocaleDateString(undefined, { dateStyle: "medium" })}`;
    return `Last updated at ${when.toLocaleTimeString(undefined, { timeStyle: "short" })}${day}.`;
  }

  /** @param {boolean} isReachable */
  function showStatus(isReachable) {
    const line = document.getElementById("updated");
    const trouble = isReachable ? "" : " The site cannot be reached now.";
    const text = isRemoved ? "This page is no longer part of the site." : describeTime() + trouble;
    if (line && line.textContent !== text) line.textContent = text;
  }

  /** Replaces the page's content if it has changed. Throws if the page cannot be had. */
  async function refresh() {
    const response = await load(location.pathname);
    // A page that has been removed, such as that of an unpaired round, keeps its content.
    isRemoved = response.status === 404;
    if (isRemoved) return;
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
    let version = "";
    try {
      version = await loadVersion();
      if (!version || version === shown) return;
      if (!isOnDisk) [updated] = await Promise.all([loadTime(), refresh()]);
      else if (shown) location.reload(); // which keeps the scroll position
      shown = version;
    } catch {
      // The next check tries again.
    } finally {
      isChecking = false;
      showStatus(Boolean(version) && version === shown);
    }
  }

  setInterval(check, POLL_MILLISECONDS);
  document.addEventListener("visibilitychange", check);
  check();
})();
