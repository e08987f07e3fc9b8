import { byId } from "/static/core/dom.js";
import { form } from "/static/core/forms.js";

byId("print").addEventListener("click", () => print());
form("choices").addEventListener("change", () => form("choices").submit());
