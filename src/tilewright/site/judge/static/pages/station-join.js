import { call } from "../lib/api.js";
import { onSubmit } from "../lib/forms.js";

onSubmit("join", async (asked, form) => {
  await call("POST", `/judge/stations/${form.dataset.station}/join`, asked);
  location.reload();
});
