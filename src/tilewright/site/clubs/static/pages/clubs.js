import { api } from "/static/core/api.js";
import { formDialog, textField } from "/static/core/fields.js";

document.getElementById("new")?.addEventListener("click", () => {
  const content = [
    textField("name", "Name", "", { required: true }),
    textField("venue", "Where", "", { maxlength: 200 }),
    textField("time", "When", "", { maxlength: 200, placeholder: "Tuesdays at 7 pm" }),
    textField("contact", "Contact", "", { maxlength: 200, hint: "These go on its public page" }),
  ];
  formDialog("New club", content, "Create", async ({ name, venue, time, contact }) => {
    const { id } = await api.post("/clubs", {}, { name, venue, time, contact });
    location.assign(`/clubs/${id}/desk`);
  });
});
