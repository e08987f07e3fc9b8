/** Keeps in touch with the server through lost connections and restarts of the server. */

import { api, sleep, ApiError, requestId, send, connectionError } from "./api.js";

const SILENCE = 25_000; // the server speaks every ten seconds
const [SIGNED_OUT, DATABASE_AWAY] = [4401, 4503];

/**
 * Listens to the WebSocket of a game, event or duplicate session, and reconnects when it drops.
 * @template {keyof Http.SocketMessages} P
 * @param {P} path
 * @param {Http.Params<"get", P>} params
 * @param {(message: Http.SocketMessages[P]) => void} onMessage
 * @param {(problem: string) => void} onStatus Gets "" when the connection is working.
 */
export function subscribe(path, params, onMessage, onStatus) {
  follow(api.url(/** @type {any} */ (path), params).slice(4), onMessage, onStatus);
}

/**
 * @param {string} path Of a game or an event.
 * @param {(news: any) => void} hear
 * @param {(trouble: string) => void} report Empty once all is well again.
 */
export function follow(path, hear, report) {
  const address = `${location.origin.replace("http", "ws")}/api${path}/socket`;
  let [timer, failures] = [0, 0];
  /** @type {WebSocket | undefined} */
  let socket;

  function connect() {
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = new WebSocket(address);
    connectIn(SILENCE);
    socket.onmessage = (message) => {
      failures = 0;
      connectIn(SILENCE);
      report("");
      if (message.data !== "{}") hear(JSON.parse(message.data));
    };
    socket.onclose = ({ code, reason }) => {
      if (code === SIGNED_OUT) return location.reload();
      report(
        code > 4000
          ? reason
          : "the connection is lost. Trying again; nothing that was done is lost",
      );
      connectIn(
        code > 4000 && code !== DATABASE_AWAY ? 10_000 : Math.min(250 * 2 ** failures++, 1000),
      );
    };
  }

  /** @param {number} milliseconds */
  function connectIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  }

  connect();
  addEventListener("online", connect);
  // A phone that wakes may hold a socket that died while it slept.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
}

/**
 * Sends until the server answers. The id makes it harmless to send the same action twice.
 * @param {string} path Of a game or an event.
 * @param {object} action
 * @param {number} [patience] Milliseconds to wait for each answer.
 */
export function act(path, action, patience) {
  const named = { ...action, request_id: requestId() };
  return retryUntilAnswered((signal) => send("POST", `${path}/actions`, named, signal), patience);
}

/**
 * Repeats a request until the server answers, so the request must be harmless to send twice.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} sending
 * @returns {Promise<T>}
 */
export async function retryUntilAnswered(sending, patience = 8000) {
  for (let tries = 1; ; tries++) {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), patience);
    try {
      return await sending(timeout.signal);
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
