import { eventPath } from "../events/words.js";
import { send } from "../lib/api.js";
import { onSubmit } from "../lib/forms.js";

onSubmit("join", async () => {
  await send("POST", `${eventPath}/join`, { code: location.hash.slice(1, 41) });
  location.replace(`${eventPath}/desk`);
});
