/**
 * Proves that tsc catches each kind of mistake in an API call. `make check` checks this file and
 * never runs it. If a line under `@ts-expect-error` becomes legal, tsc fails.
 */

import { api, guestApi } from "/static/core/api.js";
import { subscribe } from "/static/core/connection.js";

const [game, name, text] = ["g1", "Ann", "Hello"];
const file = new Blob();

// Methods and paths
api.get("/lobby");
// @ts-expect-error: the route has no such method
api.post("/lobby");
// @ts-expect-error: there is no such path
api.get("/loby");
// @ts-expect-error: a path is a route's template, with its parameters given separately
api.get(`/games/${game}`);

// Path parameters
api.get("/games/{game}", { game });
// @ts-expect-error: the parameters are missing
api.get("/games/{game}");
// @ts-expect-error: the parameter has another name
api.get("/games/{game}", { id: game });
// @ts-expect-error: the parameter may be undefined
api.get("/games/{game}", { game: document.body.dataset.game });

// Query parameters
api.get("/players/{name}/games", { name, offset: 50, count: null });
// @ts-expect-error: there is no such parameter
api.get("/players/{name}/games", { name, ofset: 50 });
// @ts-expect-error: the parameter has another type
api.get("/players/{name}/games", { name, offset: true });
// @ts-expect-error: a required parameter is missing
api.get("/words/search", { count: 10 });
// @ts-expect-error: the route takes no parameters
api.get("/lobby", { count: 10 });

// Request bodies
guestApi.post("/games/{game}/chat", { game }, { text });
// @ts-expect-error: the body is missing
guestApi.post("/games/{game}/chat", { game });
// @ts-expect-error: a required field is missing
guestApi.post("/games/{game}/chat", { game }, {});
// @ts-expect-error: there is no such field
guestApi.post("/games/{game}/chat", { game }, { text, colour: "red" });
// @ts-expect-error: the field has another type
guestApi.post("/games/{game}/chat", { game }, { text: 1 });
// @ts-expect-error: the route takes no body
api.post("/sign-out", {}, { text });

// Responses
api.get("/games/{game}/notepad", { game }).then((notepad) => notepad.text.trim());
// @ts-expect-error: the response has no such field
api.get("/games/{game}/notepad", { game }).then((notepad) => notepad.notes);
// @ts-expect-error: the route sends nothing back
api.post("/sign-out").then((nothing) => nothing.name);

// Uploads and downloads
api.post("/library/files", { name }, file);
// @ts-expect-error: the body must be a file
api.post("/library/files", { name }, { text });
api.url("/games/{game}/gcg", { game, as_scored: true });
// @ts-expect-error: a link can only GET
api.url("/settings/backup");
api.request("post", "/analysis/picture", { format: "svg" }, { game });
// @ts-expect-error: there is no such format
api.request("post", "/analysis/picture", { format: "gif" }, { game });

// Streams and sockets
for await (const line of api.stream("/analysis/search/live", {}, { at: { game } })) {
  line.moves;
  // @ts-expect-error: a line has no such field
  line.plays;
}
subscribe("/games/{game}", { game }, (message) => message.chat, console.log);
// @ts-expect-error: a message has no such field
subscribe("/games/{game}", { game }, (message) => message.board, console.log);
// @ts-expect-error: there is no such socket
subscribe("/lobby", {}, console.log, console.log);
