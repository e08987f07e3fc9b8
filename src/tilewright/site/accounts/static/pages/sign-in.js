import { call } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";

find("#other", HTMLAnchorElement).search = location.search;

onSubmit("credentials", async (values, form) => {
  await call("POST", form.dataset.route ?? "", values);
  const next = new URLSearchParams(location.search).get("next") ?? "/";
  location.assign(/^\/[\w-][\w/%.-]*$/.test(next) ? next : "/");
});
