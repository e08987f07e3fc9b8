import { call } from "/static/core/api.js";
import { onSubmit } from "/static/core/forms.js";

onSubmit("join", async (asked, form) => {
  await call("POST", `/judge/stations/${form.dataset.station}/join`, asked);
  location.reload();
});
