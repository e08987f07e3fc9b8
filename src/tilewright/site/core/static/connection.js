/** Keeps sockets and requests working through lost connections and restarts of the server. */

import { api, ApiError, connectionError, sleep } from "./api.js";

const MAX_SILENCE_MS = 25_000; // the server sends something at least every ten seconds
const [SIGNED_OUT, DATABASE_AWAY] = [4401, 4503]; // a refusal closes with 4000 plus its status

/**
 * Listens to the WebSocket of a game, event, live board or duplicate session, and reconnects when it drops.
 * @template {keyof Http.SocketMessages} P
 * @param {P} path
 * @param {Http.Params<"get", P>} params
 * @param {(message: Http.SocketMessages[P]) => void} onMessage
 * @param {(problem: string) => void} onStatus Gets "" while the connection is working.
 */
export function subscribe(path, params, onMessage, onStatus) {
  const route = api.url(/** @type {any} */ (`${path}/socket`), params);
  const address = `${location.origin.replace("http", "ws")}${route}`;
  let [timer, failures] = [0, 0];
  /** @type {WebSocket | undefined} */
  let socket;

  function connect() {
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = new WebSocket(address);
    reconnectIn(MAX_SILENCE_MS);
    socket.onmessage = ({ data }) => {
      failures = 0;
      reconnectIn(MAX_SILENCE_MS);
      onStatus("");
      if (data !== "{}") onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      if (code === SIGNED_OUT) return location.reload();
      const lost = "the connection is lost. Trying again; nothing that was done is lost";
      onStatus(code > 4000 ? reason : lost);
      const isRefused = code > 4000 && code !== DATABASE_AWAY;
      reconnectIn(isRefused ? 10_000 : Math.min(250 * 2 ** failures++, 1000));
    };
  }

  /** @param {number} milliseconds */
  function reconnectIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  }

  connect();
  addEventListener("online", connect);
  // A phone that wakes up may be holding a socket that died while it slept.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
}

/**
 * Repeats a request until the server answers, so the request must be harmless to send twice.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} request
 * @returns {Promise<T>}
 */
export async function retryUntilAnswered(request, timeoutMs = 8000) {
  for (let tries = 1; ; tries++) {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), timeoutMs);
    try {
      return await request(timeout.signal);
    } catch (error) {
      const failure = timeout.signal.aborted ? connectionError() : error;
      if (!(failure instanceof ApiError) || ![0, 502].includes(failure.status) || tries > 20)
        throw failure;
      await sleep(1000);
    } finally {
      clearTimeout(timer);
    }
  }
}
