/** The page on which an invited director or assistant joins the desk. */

import { guestApi } from "/static/core/api.js";
import { onSubmit } from "/static/core/forms.js";
import { eventId, eventPath } from "../event-page.js";

onSubmit("join", async () => {
  const code = location.hash.slice(1, 41);
  await guestApi.post("/events/{event}/join", { event: eventId }, { code });
  location.replace(`${eventPath}/desk`);
});
