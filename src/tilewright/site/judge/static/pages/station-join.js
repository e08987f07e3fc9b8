/** Asks for a station's password before locking this browser to someone else's station. */

import { api } from "/static/core/api.js";
import { onSubmit } from "/static/core/forms.js";

onSubmit("join", async ({ password }, { dataset: { station = "" } }) => {
  await api.post("/judge/stations/{station}/join", { station }, { password });
  location.reload();
});
