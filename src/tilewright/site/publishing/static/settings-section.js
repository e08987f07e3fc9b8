/** Lists everything that the site publishes, on the owner's Settings page. */

import { api } from "/static/core/api.js";
import { badge, byId, fill, h, smallPrint } from "/static/core/dom.js";
import { reportErrors } from "/static/core/notices.js";
import { describePlace, STATES } from "./wording.js";

reportErrors(async () => {
  const rows = (await api.get("/publishing")).map((publication) => {
    const { kind, subject, name, state } = publication;
    const link = h("a", { class: "title", href: `/publishing/${kind}/${subject}` }, name);
    const place = smallPrint(`To ${describePlace(publication)}`);
    return h("li", {}, h("div", { class: "grow" }, link, place), badge(...STATES[state]));
  });
  fill(byId("publication-list"), rows);
  byId("publications").hidden = !rows.length;
});
