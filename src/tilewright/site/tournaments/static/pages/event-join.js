import { eventPath } from "../event-page.js";
import { send } from "/static/core/api.js";
import { onSubmit } from "/static/core/forms.js";

onSubmit("join", async () => {
  await send("POST", `${eventPath}/join`, { code: location.hash.slice(1, 41) });
  location.replace(`${eventPath}/desk`);
});
