/** The desk's Share tab: the event's address, and its directors and assistants. */

import { api } from "/static/core/api.js";
import { confirmDialog, secretDialog } from "/static/core/dialogs.js";
import { badge, byId, fillIfChanged, find, h } from "/static/core/dom.js";
import {
  actionButton,
  formDialog,
  listDialog,
  selectField,
  textField,
} from "/static/core/fields.js";
import { copyToClipboard, onClick } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { eventId } from "./event-page.js";

/** @param {import("./desk.js").Desk} desk */
export function shareTab(desk) {
  const params = { event: eventId };
  const listed = find("#listed", HTMLInputElement);
  listed.addEventListener("change", () =>
    reportErrors(() => api.patch("/events/{event}/publicity", params, { listed: listed.checked })),
  );
  onClick("copy", () => copyToClipboard(find("#address", HTMLInputElement)));
  onClick("invite", () => {
    const content = [
      textField("name", "Their name", "", { required: true, hint: "As the history will show it" }),
      selectField("role", "As", [
        ["assistant", "An assistant, who enters scores"],
        ["director", "A director, who can do everything"],
      ]),
    ];
    formDialog("Invite someone to the desk", content, "Make their link", async (values) => {
      const role = values.role === "director" ? "director" : "assistant";
      showLink(await api.post("/events/{event}/staff", params, { name: values.name, role }));
      await draw();
    });
  });

  /** @param {Api["StaffMember"]} member */
  function showLink({ name, code }) {
    const link = `${byId("page").dataset.link}/join#${code}`;
    secretDialog(`The link for ${name}`, "It works once. They need no account.", link);
  }

  /**
   * @param {Api["StaffMember"]} member
   * @param {Api["StaffMember"][]} staff
   */
  async function remove({ id, name, role, code, saw_codes: sawCodes }, staff) {
    const aboutCodes = `${name} has seen the players’ codes, so those will be replaced. Players who have entered theirs carry on as before. Print the codes again for the others.`;
    if (sawCodes && !(await confirmDialog(`Remove ${name}?`, aboutCodes, "Remove"))) return;
    await api.delete("/events/{event}/passes/{id}", { ...params, id });
    await draw();
    const invited = staff.filter((other) => other.code).map((other) => other.name);
    const title = `${name} could see the unused links, so these people need their new ones`;
    if (role === "director" && !code && invited.length) listDialog(title, invited);
  }

  async function draw() {
    listed.checked = desk.view.listed;
    const staff = await api.get("/events/{event}/staff", params);
    fillIfChanged(byId("staff"), staff, () =>
      staff.map((member, n) => {
        const { name, code, role, you } = member;
        const who = h("span", { class: "grow" }, `${name} `, badge(code ? "invited" : role));
        const link = code && actionButton("Link", () => showLink(member), "little");
        const label = { "aria-label": `Remove ${name}` };
        const removal = actionButton("Remove", () => remove(member, staff), "little danger", label);
        return h("li", {}, who, link, n > 0 && !you && removal);
      }),
    );
  }

  return draw;
}
