import { call, get, me, request, withQuery } from "/static/core/api.js";
import { confirmDialog, secretDialog } from "/static/core/dialogs.js";
import { byId, fill, h } from "/static/core/dom.js";
import { offerEncodings } from "/static/core/encodings.js";
import {
  addOptions,
  debounce,
  field,
  form,
  onClick,
  onSubmit,
  saveFile,
} from "/static/core/forms.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { capitalize, pluralize, formatDate, sentence } from "/static/core/format.js";
import { chooseLeaveValues } from "../leave-values.js";

const wantedName = field(form("add-account"), "name");

offerEncodings("add-list");
reportErrors(async () => {
  const { tile_sets: sets } = await showLists();
  addOptions(
    field(form("add-list"), "tiles"),
    sets.map((name) => [name, capitalize(name)]),
  );
}, byId("lists"));
reportErrors(showAccounts, byId("accounts"));
reportErrors(showBackups, byId("backups"));
wantedName.addEventListener(
  "input",
  debounce(() => reportErrors(showAccounts), 200),
);

onSubmit("add-list", async (values, sent) => {
  const { name, tiles, encoding, replace, skip_bad, default: isDefault } = values;
  const file = field(sent, "file").files?.[0];
  const query = {
    file: file?.name,
    name: name || null,
    tiles: tiles || null,
    encoding: encoding || null,
    replace: !!replace,
    skip_bad: !!skip_bad,
  };
  fill(
    byId("list-news"),
    "Reading it and preparing the engine. A full list takes ten seconds or more…",
  );
  /** @type {Api["WordListInstalled"]} */
  const { word_list: added, notes } = await call(
    "POST",
    withQuery("/settings/word-lists", query),
    file,
  ).finally(() => fill(byId("list-news")));
  if (isDefault) await call("PUT", "/settings/default-word-list", { name: added.name });
  await showLists();
  sent.reset();
  fill(
    byId("list-news"),
    [`Added ${added.name}, of ${pluralize(added.words, "word")}.`, ...notes.map(sentence)].join(
      "\n",
    ),
  );
});

onSubmit("add-account", async (values, sent) => {
  const { name } = await call("POST", "/settings/accounts", values);
  sent.reset();
  await showAccounts();
  await passwordLink(name);
});

onSubmit("site", async ({ club, sign_ups }) => {
  await call("PUT", "/settings", { club, sign_ups: !!sign_ups });
  toast("Saved.");
});

onClick("backup", async () => {
  const response = await request("POST", "/settings/backup");
  saveFile(await response.blob(), `tilewright-${new Date().toLocaleDateString("sv")}.zip`);
});

/**
 * @param {string} label
 * @param {() => unknown} work
 */
function control(label, work) {
  return h("button", { class: "button little", onclick: () => reportErrors(work) }, label);
}

/**
 * @param {string} name
 * @param {(string | false)[]} badges
 * @param {string} about
 * @param {(HTMLElement | false)[]} controls
 */
function item(name, badges, about, controls) {
  const marks = badges.flatMap((badge) =>
    badge ? [" ", h("span", { class: "badge accent" }, badge)] : [],
  );
  return h(
    "li",
    { class: "wrap" },
    h(
      "div",
      { class: "grow" },
      h("span", { class: "title" }, name),
      marks,
      h("p", { class: "muted small" }, about),
    ),
    h("div", { class: "row", role: "group", "aria-label": name }, controls),
  );
}

async function showLists() {
  /** @type {Api["GameOptions"]} */
  const choices = await get("/choices");
  const items = choices.word_lists.map((list) => {
    const { name, words, tiles, bundled, default: isDefault } = list;
    const prefer = () => call("PUT", "/settings/default-word-list", { name }).then(showLists);
    const remove = async () => {
      if (
        !(await confirmDialog(
          `Remove ${name}?`,
          "Games that were played with it keep its words.",
          "Remove",
        ))
      )
        return;
      await call("DELETE", `/settings/word-lists/${encodeURIComponent(name)}`).then(showLists);
    };
    const about = `${pluralize(words, "word")} · ${capitalize(tiles)} tiles${bundled ? " · unofficial" : ""}`;
    return item(
      name,
      [isDefault && "Default", list.own_leaves && "Leave values installed"],
      about,
      [
        !isDefault && control("Make default", prefer),
        control("Leave values…", () => chooseLeaveValues(list).then(showLists)),
        !bundled && control("Remove", remove),
      ],
    );
  });
  fill(byId("lists"), h("ul", { class: "list" }, items));
  return choices;
}

async function showAccounts() {
  /** @type {Api["AccountView"][]} */
  const accounts = await get(withQuery("/settings/accounts", { search: wantedName.value }));
  const items = accounts.map(({ name, owner, closed, joined, has_password: usable }) => {
    /** @type {(label: string, effect: string, change: Api["AccountUpdate"]) => HTMLElement} */
    const changing = (label, effect, change) =>
      control(label, async () => {
        if (!(await confirmDialog(name, effect, label))) return;
        await call("PATCH", `/settings/accounts/${encodeURIComponent(name)}`, change).then(
          showAccounts,
        );
      });
    const controls = closed
      ? [changing("Open again", "They can sign in again.", { closed: false })]
      : [
          control("Password link", () => passwordLink(name)),
          owner
            ? changing("Demote", "They lose these settings.", { owner: false })
            : changing("Make owner", "They can do all that you can.", { owner: true }),
          changing("Close", "They are signed out and cannot sign in. Their games stay.", {
            closed: true,
          }),
        ];
    const about = usable ? `Joined ${formatDate(joined)}` : "No password yet";
    return item(
      name,
      [owner && "Owner", closed && "Closed"],
      about,
      name === me.name ? [] : controls,
    );
  });
  fill(
    byId("accounts"),
    items.length
      ? h("ul", { class: "list" }, items)
      : h("p", { class: "muted" }, "No account has that name. You can add it."),
  );
}

async function showBackups() {
  /** @type {Api["BackupListView"]} */
  const { folder, backups, problem } = await get("/settings/backups");
  const items = backups.map(({ file, made, bytes }, number) => {
    const when = new Date(made).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const size = `${Math.max(bytes / 1e6, 0.1).toFixed(1)} MB`;
    return item(when, [number === 0 && "Latest"], `${file} · ${size}`, []);
  });
  const failure =
    problem && `The last backup failed, and is tried again each hour. ${sentence(problem)}`;
  fill(
    byId("backups"),
    failure && h("p", { class: "notice", role: "alert" }, failure),
    h(
      "p",
      {},
      "The site makes a backup each day, and keeps up to seven in ",
      h("code", {}, folder),
      ".",
    ),
    items.length
      ? h("ul", { class: "list" }, items)
      : !problem &&
          h("p", { class: "muted" }, "The first is made two minutes after the site starts."),
  );
}

/** @param {string} name */
async function passwordLink(name) {
  const { url } = await call(
    "POST",
    `/settings/accounts/${encodeURIComponent(name)}/password-link`,
  );
  await secretDialog(
    `A link for ${name}`,
    "With it they choose a password. It works once, within a day.",
    url,
  );
}
