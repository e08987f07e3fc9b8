/** Warns the site's owner when mail is not getting through. */

import { api } from "/static/core/api.js";
import { byId, fill, h } from "/static/core/dom.js";
import { pluralize, sentence } from "/static/core/format.js";

/** @type {(title: string, cause: string) => HTMLElement} */
const warning = (title, cause) => h("p", {}, h("strong", {}, title), " ", sentence(cause));

/** @param {Api["MailStatus"]} status */
function show({ held_up, sending_problem, reading_problem }) {
  const unsent = `${pluralize(held_up, "e-mail")} could not be sent, and will be tried again.`;
  fill(
    byId("mail-status"),
    held_up > 0 && warning(unsent, sending_problem),
    reading_problem && warning("Moves sent by e-mail cannot be fetched.", reading_problem),
  );
}

api.get("/mail/status").then(show, () => {}); // the page itself reports a lost connection
