/** The owner's form for a destination, and the questions that trying it may raise. */

import { api } from "/static/core/api.js";
import { dialogButtons, confirmDialog, openDialog } from "/static/core/dialogs.js";
import { h } from "/static/core/dom.js";
import * as form from "/static/core/fields.js";
import { sentence } from "/static/core/format.js";
import { field } from "/static/core/forms.js";
import { UNENCRYPTED } from "./wording.js";

const PROTOCOLS = [
  ["sftp", "SFTP"],
  ["ftps", "FTPS"],
  ["ftps-implicit", "FTPS, implicit"],
  ["ftp", "FTP, not encrypted"],
  ["folder", "A folder on the site’s computer"],
];
const KEY_HINT = "A file such as id_ed25519. If it has a passphrase, give that as the password.";
const MAX_KEY_BYTES = 20_000;
const FOLDER_HINTS = {
  server: "Give it a folder of its own, such as public_html/spring. It is made if it is missing.",
  local: "Its whole path. It is made if it is missing.",
};

/**
 * @param {Api["PublicationView"]} publication
 * @param {(saved: Api["PublicationView"]) => void} onSaved
 */
export function editDestination(publication, onSaved) {
  const { kind, subject, destination, offer } = publication;
  const old = destination ?? offer;
  const exact = { autocapitalize: "none", spellcheck: "false", maxlength: 200 };
  const protocol = form.selectField("protocol", "Send by", PROTOCOLS, old?.protocol ?? "sftp");
  const secret = { type: "password", autocomplete: "new-password", maxlength: 1000 };
  const kept = { placeholder: publication.has_password && "Unchanged" };
  const address = form.fields(
    form.textField("host", "Server", old?.host, { ...exact, placeholder: "example.org" }),
    form.numberField("port", "Port", old?.port || "", { max: 65535, placeholder: "The usual" }),
  );
  const login = form.fields(
    form.textField("user", "User name", old?.user, exact),
    form.textField("password", "Password", "", { ...secret, ...kept }),
  );
  const keyFile = h("input", { type: "file" });
  const key = form.labelled("Or a private key", keyFile, KEY_HINT);
  const server = h("div", { class: "stack" }, address, login, key);
  const folder = form.textField("folder", "Folder", old?.folder, { ...exact, maxlength: 1000 });
  const hint = folder.appendChild(h("small"));
  const warning = h("p", { class: "notice" });
  const adapt = () => {
    const { value } = field(protocol, "protocol");
    server.hidden = value === "folder";
    key.hidden = value !== "sftp";
    hint.textContent = value === "folder" ? FOLDER_HINTS.local : FOLDER_HINTS.server;
    warning.textContent = value === "ftp" ? UNENCRYPTED : "";
  };
  protocol.addEventListener("change", adapt);
  adapt();
  const fromTsh =
    "These come from tsh’s settings, but with FTPS in place of its plain FTP. Check them first.";
  const automatic = form.checkboxField(
    "automatic",
    "Publish after each change",
    publication.automatic,
  );
  const progress = h("p", { class: "muted hide-if-empty", role: "status" });
  const content = [
    offer && h("p", { class: "notice info" }, fromTsh),
    protocol,
    warning,
    server,
    folder,
    automatic,
    progress,
  ];

  /** @type {Map<string, string>} The keys that were trusted here, so that a retry does not ask. */
  const trusted = new Map();

  return form.formDialog("Where to publish", content, "Connect and save", async (values) => {
    const place = `${values.host}:${values.port}`;
    /** @type {Api["DestinationUpdate"]} */
    const body = {
      host_key: trusted.get(place),
      protocol: /** @type {Api["DestinationUpdate"]["protocol"]} */ (values.protocol),
      host: values.host,
      port: Number(values.port),
      user: values.user.trim(),
      password: values.password,
      private_key: key.hidden ? "" : await keyFile.files?.[0]?.slice(0, MAX_KEY_BYTES).text(),
      folder: values.folder,
      automatic: "automatic" in values,
    };
    for (;;) {
      progress.textContent = server.hidden ? "Checking the folder…" : `Connecting to ${body.host}…`;
      const answer = await api
        .put("/publishing/{kind}/{subject}", { kind, subject }, body)
        .finally(() => (progress.textContent = ""));
      if (!answer.question) return onSaved(answer.publication);
      const isCancelled = !progress.closest("dialog[open]");
      if (isCancelled || !(await ask(answer.question, body.host ?? ""))) return false;
      if (answer.question.about === "other-site") body.replace = true;
      else trusted.set(place, (body.host_key = answer.question.fingerprint));
    }
  });
}

/**
 * Returns whether the owner says to go ahead.
 * @param {Api["DestinationQuestion"]} question
 * @param {string} host
 */
async function ask({ about, text, fingerprint }, host) {
  if (about === "other-site")
    return confirmDialog("Replace the site that is there?", sentence(text), "Replace it");
  const isNew = about === "new-key";
  const advice = isNew
    ? `Compare this fingerprint with the one that whoever runs ${host} gives you. The password has not been sent yet.`
    : `The key of ${host} is not the one that you confirmed, so another computer may be posing as it. Ask whoever runs it whether this is their new key. The password has not been sent.`;
  const answer = await openDialog(
    isNew ? "Is this the server’s key?" : "The server’s key has changed",
    (close) => [
      h("p", {}, advice),
      h("p", { translate: "no" }, h("code", {}, fingerprint)),
      dialogButtons(
        () => close(""),
        form.actionButton("Trust this key", () => close("yes"), isNew ? "primary" : "danger"),
      ),
    ],
  );
  return answer === "yes";
}
