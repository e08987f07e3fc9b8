/** Which event and board a page is about, and the key that its link gave it. */

import { byId } from "/static/core/dom.js";

const { event = "", board = "" } = byId("live").dataset;
const key = location.hash.match(/^#key=(\w{1,40})$/)?.[1];

/** The parameters of the API's routes for this page. */
export const place = { event, board, key };

/** The address of the folder that holds the event's logo and photographs. */
export const pictures = `/events/${event}/`;

/** @param {string} path Returns the address of another of this event's live pages, with the key. */
export const livePage = (path = "") => `/live/${event}${path}${key ? `#key=${key}` : ""}`;

// A link with another key may be pasted over this one, which by itself would load nothing.
addEventListener("hashchange", () => location.hash.startsWith("#key=") && location.reload());
