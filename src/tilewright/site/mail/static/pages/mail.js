/** The page that an e-mail's links open, to confirm an address or to stop the e-mails. */

import { api } from "/static/core/api.js";
import { byId, fill, find } from "/static/core/dom.js";
import { onClick } from "/static/core/forms.js";

const STOP = {
  question: "Your games will go on here on the site, and so will their deadlines.",
  verb: "Stop the e-mails",
  done: "No more will be sent. You can turn them on again on your account page.",
};
const CONFIRM = {
  question: "Each turn of your games by correspondence will come to this address.",
  verb: "Confirm my address",
  done: "Confirmed. Your next turn will come by e-mail.",
};

// Nothing happens until a click, since mail filters open every link that they see.
const [kind, secret] = location.hash.slice(1).split("=");
const { question, verb, done } = kind === "stop" ? STOP : CONFIRM;
fill(byId("message"), secret ? question : "Open the whole link that is in the e-mail.");
fill(byId("go"), verb);
byId("go").hidden = !secret;
onClick("go", submit, find("main .problem", HTMLElement));

async function submit() {
  await api.post(kind === "stop" ? "/mail/stop" : "/mail/confirm", {}, { secret });
  fill(byId("message"), done);
  byId("go").hidden = true;
}
