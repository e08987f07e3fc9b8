/** The dialog in which the owner installs a word list's leave values, or removes them. */

import { api } from "/static/core/api.js";
import { dialogButtons, openDialog } from "/static/core/dialogs.js";
import { h, problemNote } from "/static/core/dom.js";
import { actionButton, labelled } from "/static/core/fields.js";

const PATH = "/settings/word-lists/{name}/leaves";

/** @param {Http.Result<"get", "/choices">["word_lists"][number]} list */
export function chooseLeaveValues({ name, own_leaves: isInstalled }) {
  const input = h("input", { type: "file", required: true });
  const current = isInstalled
    ? `${name} has values that were trained or installed for it.`
    : `The engine has its own for ${name}, so you need not install any.`;
  return openDialog(`Leave values of ${name}`, (close) => {
    const upload = async () => {
      if (!input.reportValidity() || !input.files) return;
      install.textContent = "Installing…";
      const [file] = input.files;
      await api.put(PATH, { name }, file).finally(() => (install.textContent = "Install"));
      close("done");
    };
    const install = actionButton("Install", upload, "primary");
    const remove = () => api.delete(PATH, { name }).then(() => close("done"));
    const others = isInstalled ? [actionButton("Use the engine’s own", remove)] : [];
    return [
      h("p", {}, `Leave values say what the tiles kept after a move are worth. ${current}`),
      labelled("A KLV2 file", input),
      problemNote(),
      dialogButtons(() => close(""), ...others, install),
    ];
  });
}
