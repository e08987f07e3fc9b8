import { call } from "/static/core/api.js";
import { find } from "/static/core/dom.js";
import { onSubmit } from "/static/core/forms.js";

find("#other", HTMLAnchorElement).search = location.search;

onSubmit("credentials", async (values, form) => {
  await call("POST", form.dataset.route ?? "", values);
  const next = new URLSearchParams(location.search).get("next") ?? "/";
  location.assign(/^\/[\w-][\w/%.-]*$/.test(next) ? next : "/");
});
