/** Warns the site's owner when mail is not getting through. */

import { get } from "/static/core/api.js";
import { byId, fill, h } from "/static/core/dom.js";
import { pluralize, sentence } from "/static/core/format.js";

/** @param {Api["MailStatus"]} status */
function warn({ held_up, sending_problem, reading_problem }) {
  fill(
    byId("mail-status"),
    held_up > 0 &&
      h(
        "p",
        {},
        h(
          "strong",
          {},
          `${pluralize(held_up, "e-mail")} could not be sent, and will be tried again. `,
        ),
        sentence(sending_problem),
      ),
    reading_problem &&
      h(
        "p",
        {},
        h("strong", {}, "Moves sent by e-mail cannot be fetched. "),
        sentence(reading_problem),
      ),
  );
}

get("/mail/status").then(warn, () => {}); // the page itself tells of a lost connection
