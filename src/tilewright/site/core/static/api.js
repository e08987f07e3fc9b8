/**
 * The client for the site's API. tsc checks each call against the OpenAPI document (see api.d.ts).
 *
 *     await api.get("/players/{name}/games", { name, offset });  // path and query parameters
 *     await api.post("/games/{game}/chat", { game }, { text });  // then the body
 */

import { withEngineProgress } from "./engine-progress.js";

/** A request that the server refused. A status of 0 means that the server could not be reached. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status
   * @param {string} [option] The parameter that might mend the request, such as "encoding".
   */
  constructor(message, status, option) {
    super(message);
    this.status = status;
    this.option = option;
  }
}

const { dataset } = document.body;
/** The signed-in user or guest. Both fields are empty for a visitor who has no session yet. */
export const me = { kind: dataset.kind ?? "", name: dataset.name ?? "" };

export const api = createClient(fetchApi);

/** @type {Promise<unknown> | undefined} */
let pendingGuest;

/** The same as `api`, except that a visitor who has no session first becomes a guest. */
export const guestApi = createClient(async (...args) => {
  if (!me.kind) {
    pendingGuest ??= api.post("/guests").then((guest) => Object.assign(me, guest));
    await pendingGuest.finally(() => (pendingGuest = undefined));
  }
  return fetchApi(...args);
});

/**
 * Adds a query string to a path. An array repeats its parameter; null and undefined are left out.
 * @param {string} path
 * @param {Record<string, unknown>} params
 */
export function withQuery(path, params) {
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(params))
    for (const value of [values ?? []].flat()) query.append(name, `${value}`);
  return `${query}` ? `${path}?${query}` : path;
}

/**
 * Returns the server's remarks about a file, from the response's X-Notes header.
 * @param {{ headers: Headers }} response
 * @returns {string[]}
 */
export const readNotes = ({ headers }) =>
  JSON.parse(decodeURIComponent(headers.get("X-Notes") ?? "[]"));

/** Returns a random id. The server applies a change only once, however often its id is sent. */
export const requestId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export const connectionError = () =>
  new ApiError("the server cannot be reached. Check that it is running, and try again", 0);

/**
 * @param {typeof fetchApi} request
 * @returns {Http.Client}
 */
function createClient(request) {
  /** @type {(method: string) => (path: string, ...args: any[]) => Promise<any>} */
  const call = (method) => (path, params, body, signal) =>
    request(method, path, params, body, signal).then(readJson);
  return /** @type {Http.Client} */ ({
    get: call("get"),
    post: call("post"),
    put: call("put"),
    patch: call("patch"),
    delete: call("delete"),
    request,
    stream: (/** @type {string} */ path, /** @type {any[]} */ ...args) =>
      readJsonLines(request("post", path, ...args)),
    url: apiUrl,
  });
}

/**
 * Fills in a route's `{placeholders}` from `params`, and puts the other parameters in the query.
 * @param {string} path
 * @param {Record<string, unknown>} [params]
 */
function apiUrl(path, params = {}) {
  const query = { ...params };
  const filled = path.replace(/\{(\w+)\}/g, (_, name) => {
    delete query[name];
    return encodeURIComponent(`${params[name]}`);
  });
  return withQuery(`/api${filled}`, query);
}

/**
 * Sends a request and returns the response. Throws if the server refuses or cannot be reached.
 * @param {string} method
 * @param {string} path
 * @param {Record<string, unknown>} [params]
 * @param {unknown} [body] A file is sent as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]
 */
async function fetchApi(method, path, params, body, signal) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const type = isJson ? "application/json" : "application/octet-stream";
  const pending = fetch(apiUrl(path, params), {
    method: method.toUpperCase(),
    signal,
    headers: { "X-Tilewright": "1", "Content-Type": type },
    body: isJson ? JSON.stringify(body) : body,
  });
  const response = await orUnreachable(withEngineProgress(pending));
  if (response.ok) return response;
  const { error, option } = await response.json().catch(() => ({}));
  const fallback =
    response.status === 413 ? "this is larger than the site takes" : "the server failed";
  throw new ApiError(error ?? fallback, response.status, option);
}

/** @param {Response} response */
const readJson = (response) => (response.status === 204 ? null : orUnreachable(response.json()));

/** @param {Promise<Response>} response */
async function* readJsonLines(response) {
  const reader = (await response).body?.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  while (reader) {
    const { value, done } = await orUnreachable(reader.read());
    if (done) return;
    const lines = (unfinished + decoder.decode(value, { stream: true })).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (line.error) throw new ApiError(line.error, 422);
      yield line;
    }
  }
}

/**
 * Turns a network failure into a `connectionError()`. A deliberate abort passes through.
 * @template T
 * @param {Promise<T>} pending
 */
async function orUnreachable(pending) {
  try {
    return await pending;
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") throw error;
    throw connectionError();
  }
}
