/** The page behind a one-time link, which sets a password or makes the site's first owner. */

import { api } from "/static/core/api.js";
import { byId } from "/static/core/dom.js";
import { field, form, onSubmit } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";

// The secret comes after the #, so that it never appears in a proxy's log.
const secret = location.hash.slice(1, 100);
addEventListener("hashchange", () => location.reload());

reportErrors(async () => {
  const { name } = await api.post("/links/check", {}, { secret });
  byId("purpose").textContent = name ? "Set your password" : "Become the owner";
  byId("as-owner").hidden = !!name;
  byId("link-fields").hidden = false;
  if (name) Object.assign(field(form("use-link"), "name"), { value: name, readOnly: true });
}, form("use-link").querySelector(".problem"));

onSubmit("use-link", async ({ name, password }) => {
  const { owner } = await api.post("/links/use", {}, { secret, name, password });
  location.replace(owner ? "/settings" : "/");
});
