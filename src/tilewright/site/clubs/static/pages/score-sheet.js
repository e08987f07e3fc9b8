import { byId } from "../lib/dom.js";
import { form } from "../lib/forms.js";

byId("print").addEventListener("click", () => print());
form("choices").addEventListener("change", () => form("choices").submit());
