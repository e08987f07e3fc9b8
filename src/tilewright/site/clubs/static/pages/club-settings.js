import { club } from "../club.js";
import { api } from "/static/core/api.js";
import { fill, find } from "/static/core/dom.js";
import { copyToClipboard, onClick, onSubmit } from "/static/core/forms.js";
import { toast } from "/static/core/notices.js";

const FIGURES = ["season_start", "minimum", "games_counted", "newcomer_rating"];

onClick("copy", () => copyToClipboard(find("#address", HTMLInputElement)));
onSubmit("settings", async (values) => {
  const figures = Object.fromEntries(FIGURES.map((name) => [name, Number(values[name])]));
  const flags = { listed: Boolean(values.listed), rating_by_list: Boolean(values.rating_by_list) };
  const body = { ...values, name: values.name, ...figures, ...flags };
  const { settings } = await api.put("/clubs/{club}", { club }, body);
  fill(find("h1", HTMLElement), settings.name);
  toast("Saved.");
});
