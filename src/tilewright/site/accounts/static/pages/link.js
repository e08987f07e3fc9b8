import { call } from "/static/core/api.js";
import { byId } from "/static/core/dom.js";
import { field, form, onSubmit } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";

// After the #, the secret reaches no proxy's log.
const secret = location.hash.slice(1, 100);
addEventListener("hashchange", () => location.reload());

reportErrors(async () => {
  /** @type {Api["LinkPurpose"]} */
  const { name } = await call("POST", "/links/check", { secret });
  byId("purpose").textContent = name ? "Set your password" : "Become the owner";
  byId("as-owner").hidden = !!name;
  byId("link-fields").hidden = false;
  if (name) Object.assign(field(form("use-link"), "name"), { value: name, readOnly: true });
}, form("use-link").querySelector(".problem"));

onSubmit("use-link", async (values) => {
  /** @type {Api["CurrentPerson"]} */
  const person = await call("POST", "/links/use", { secret, ...values });
  location.replace(person.owner ? "/settings" : "/");
});
