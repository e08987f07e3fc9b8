/** The event's address, and who else is at its desk. */

import { call, get } from "/static/core/api.js";
import { confirmDialog, secretDialog } from "/static/core/dialogs.js";
import { byId, find, h, fillIfChanged } from "/static/core/dom.js";
import {
  actionButton,
  formDialog,
  selectField,
  listDialog,
  textField,
} from "/static/core/fields.js";
import { copyToClipboard, onClick } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { eventPath } from "./event-page.js";

/** @param {import("./desk.js").Desk} desk */
export function shareTab(desk) {
  const listed = find("#listed", HTMLInputElement);
  listed.addEventListener("change", () =>
    reportErrors(() => call("PATCH", `${eventPath}/publicity`, { listed: listed.checked })),
  );
  onClick("copy", () => copyToClipboard(find("#address", HTMLInputElement)));
  onClick("invite", () => {
    const content = () => [
      textField("name", "Their name", "", { required: true, hint: "As the history will show it" }),
      selectField("role", "As", [
        ["assistant", "An assistant, who enters scores"],
        ["director", "A director, who can do everything"],
      ]),
    ];
    formDialog("Invite someone to the desk", content, "Make their link", async (values) => {
      showLink(await call("POST", `${eventPath}/staff`, values));
      await draw();
    });
  });

  /** @param {Api["StaffMember"]} helper */
  function showLink({ name, code }) {
    secretDialog(
      `The link for ${name}`,
      "It works once. They need no account.",
      `${byId("page").dataset.link}/join#${code}`,
    );
  }

  /**
   * @param {Api["StaffMember"]} helper
   * @param {Api["StaffMember"][]} staff
   */
  async function remove({ id, name, role, code, saw_codes: sawCodes }, staff) {
    const aboutCodes = `${name} has seen the players’ codes, so those will be replaced. Players who have entered theirs carry on as before. Print the codes again for the others.`;
    if (sawCodes && !(await confirmDialog(`Remove ${name}?`, aboutCodes, "Remove"))) return;
    await call("DELETE", `${eventPath}/passes/${id}`);
    await draw();
    const invited = staff.filter((one) => one.code).map((one) => one.name);
    if (role === "director" && !code && invited.length)
      listDialog(
        `${name} could see the unused links, so these people need their new ones`,
        invited,
      );
  }

  async function draw() {
    listed.checked = desk.view.listed;
    /** @type {Api["StaffMember"][]} */
    const staff = await get(`${eventPath}/staff`);
    fillIfChanged(byId("staff"), staff, () =>
      staff.map((helper, n) =>
        h(
          "li",
          {},
          h(
            "span",
            { class: "grow" },
            `${helper.name} `,
            h("span", { class: "badge" }, helper.code ? "invited" : helper.role),
          ),
          helper.code && actionButton("Link", () => showLink(helper), "little"),
          n > 0 &&
            !helper.you &&
            actionButton("Remove", () => remove(helper, staff), "little danger", {
              "aria-label": `Remove ${helper.name}`,
            }),
        ),
      ),
    );
  }

  return draw;
}
