/** The dialog in which the owner installs a word list's leave values, or removes them. */

import { call } from "/static/core/api.js";
import { openDialog, dialogButtons } from "/static/core/dialogs.js";
import { h } from "/static/core/dom.js";
import { whileBusy } from "/static/core/notices.js";

/** @param {Api["WordListView"]} list */
export function chooseLeaveValues({ name, own_leaves: isInstalled }) {
  const path = `/settings/word-lists/${encodeURIComponent(name)}/leaves`;
  const problem = h("p", { class: "problem", role: "alert" });
  const input = h("input", { type: "file", required: true });
  const now = isInstalled
    ? `${name} has values that were trained or installed for it.`
    : `The engine has its own for ${name}, so you need not install any.`;
  return openDialog(`Leave values of ${name}`, (answer) => {
    const install = h("button", { class: "button primary" }, "Install");
    const remove = h("button", { class: "button" }, "Use the engine’s own");
    /** @type {(button: HTMLElement, method: string, file?: File) => unknown} */
    const change = (button, method, file) =>
      whileBusy(button, () => call(method, path, file).then(() => answer("done")), problem);
    install.onclick = async () => {
      if (!input.reportValidity()) return;
      install.textContent = "Installing…";
      await change(install, "PUT", input.files?.[0]);
      install.textContent = "Install";
    };
    remove.onclick = () => change(remove, "DELETE");
    return [
      h("p", {}, `Leave values say what the tiles kept after a move are worth. ${now}`),
      h("label", { class: "field" }, "A KLV2 file", input),
      problem,
      dialogButtons(() => answer(""), ...(isInstalled ? [remove] : []), install),
    ];
  });
}
