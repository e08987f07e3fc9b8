/** The sign-in and sign-up pages. */

import { api } from "/static/core/api.js";
import { find } from "/static/core/dom.js";
import { onSubmit } from "/static/core/forms.js";

find("#other", HTMLAnchorElement).search = location.search;

onSubmit("credentials", async ({ name, password }, form) => {
  const path = form.dataset.route === "/accounts" ? "/accounts" : "/sign-in";
  await api.post(path, {}, { name, password });
  const next = new URLSearchParams(location.search).get("next") ?? "/";
  location.assign(/^\/[\w-][\w/%.-]*$/.test(next) ? next : "/");
});
