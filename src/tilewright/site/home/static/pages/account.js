import { call, get } from "/static/core/api.js";
import { confirmDialog, secretDialog } from "/static/core/dialogs.js";
import { byId, fill, h } from "/static/core/dom.js";
import { onClick, onSubmit } from "/static/core/forms.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { formatDate } from "/static/core/format.js";

onClick("sign-out", async () => {
  await call("POST", "/sign-out");
  location.assign("/");
});

onSubmit("password", async (values, form) => {
  await call("PUT", "/me/password", values);
  form.reset();
  toast("Changed. Your other browsers are signed out.");
});

onSubmit("new-token", async (values, form) => {
  const { secret } = await call("POST", "/me/tokens", { ...values, telnet: !!values.telnet });
  form.reset();
  await showTokens();
  await secretDialog(
    "Your new token",
    "Copy it now. It is not shown again.",
    values.telnet ? `connect ${secret}` : secret,
  );
});

/** @type {(method: string, body?: object) => Promise<void>} */
const changeMail = (method, body) => call(method, "/mail", body).then(() => location.reload());
if (document.getElementById("mail")) onSubmit("mail", (values) => changeMail("PUT", values));
if (document.getElementById("mail-forget")) onClick("mail-forget", () => changeMail("DELETE"));
if (document.getElementById("mail-switch")) {
  const { address, state } = byId("mail-switch").dataset;
  onClick("mail-switch", () => changeMail("PUT", { address, on: state === "off" }));
}

reportErrors(showTokens, byId("tokens"));

async function showTokens() {
  /** @type {Api["TokenView"][]} */
  const tokens = await get("/me/tokens");
  const items = tokens.map((token) =>
    h(
      "li",
      {},
      h(
        "div",
        { class: "grow" },
        h("span", { class: "title" }, token.label),
        h(
          "p",
          { class: "muted small" },
          `Made ${formatDate(token.made)}`,
          token.telnet && ", for telnet",
        ),
      ),
      h(
        "button",
        { class: "button little danger", onclick: () => reportErrors(() => revoke(token)) },
        "Revoke",
      ),
    ),
  );
  fill(
    byId("tokens"),
    items.length ? h("ul", { class: "list" }, items) : h("p", { class: "muted" }, "You have none."),
  );
}

/** @param {Api["TokenView"]} token */
async function revoke({ id, label }) {
  if (
    !(await confirmDialog(`Revoke “${label}”?`, "Whatever uses it is shut out at once.", "Revoke"))
  )
    return;
  await call("DELETE", `/me/tokens/${id}`);
  await showTokens();
}
