/** Calls to the site's API. */

import { withEngineProgress } from "./engine-progress.js";

/** The server said no, or, with a status of 0, could not be reached. */
export class Refusal extends Error {
  /**
   * @param {string} cause
   * @param {number} status
   */
  constructor(cause, status) {
    super(cause);
    this.status = status;
  }
}

export const me = {
  kind: document.body.dataset.kind ?? "",
  name: document.body.dataset.name ?? "",
};

/** @type {Promise<void> | undefined} */
let arriving;

/** A visitor becomes a guest only when they first do something. */
export function beSomebody() {
  if (me.kind) return Promise.resolve();
  arriving ??= call("POST", "/guests")
    .then((guest) => void Object.assign(me, guest))
    .finally(() => (arriving = undefined));
  return arriving;
}

/**
 * @param {string} path
 * @param {Record<string, unknown>} query What is null or undefined is left out.
 */
export function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  const text = new URLSearchParams(given.map(([name, value]) => [name, `${value}`])).toString();
  return text ? `${path}?${text}` : path;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] A file goes as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]
 */
export async function request(method, path, body, signal) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const type = isJson ? "application/json" : "application/octet-stream";
  const sent = fetch(`/api${path}`, {
    method,
    signal,
    headers: { "X-Tilewright": "1", "Content-Type": type },
    body: isJson ? JSON.stringify(body) : body,
  });
  const response = await reaching(withEngineProgress(sent));
  if (response.ok) return response;
  const said = await response.json().catch(() => ({}));
  const plain =
    response.status === 413 ? "this is larger than the site takes" : "the server failed";
  throw new Refusal(said.error ?? plain, response.status);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(method, path, body, signal) {
  const response = await request(method, path, body, signal);
  return response.status === 204 ? null : reaching(response.json());
}

/** @param {string} path */
export const get = (path) => call("GET", path);

/** @type {typeof call} */
export async function send(method, path, body, signal) {
  await beSomebody();
  return call(method, path, body, signal);
}

/**
 * Each line of JSON, as it arrives.
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} signal
 */
export async function* streamed(path, body, signal) {
  await beSomebody();
  const response = await request("POST", path, body, signal);
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  while (reader) {
    const { value, done } = await reaching(reader.read());
    if (done) return;
    const lines = (rest + decoder.decode(value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (line.error) throw new Refusal(line.error, 422);
      yield line;
    }
  }
}

/** Sent with a change, it makes the change harmless to send twice. */
export const requestId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export const unreachable = () =>
  new Refusal("the server cannot be reached. Check that it is running, and try again", 0);

/**
 * @template T
 * @param {Promise<T>} pending
 */
async function reaching(pending) {
  try {
    return await pending;
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") throw error;
    throw unreachable();
  }
}
