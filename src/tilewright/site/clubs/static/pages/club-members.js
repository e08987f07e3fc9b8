import { club, clubPath, LIMITS, Roster } from "../club.js";
import { api, ApiError } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { byId, fill, find, h, fillIfChanged } from "/static/core/dom.js";
import {
  actionButton,
  formDialog,
  selectField,
  fields,
  numberField,
  textField,
  checkboxField,
} from "/static/core/fields.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { matchesPrefixes } from "/static/core/name-matching.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { pluralize, formatDate } from "/static/core/format.js";

const [MAX_SHOWN, MAX_QUESTIONS, APART] = [100, 8, `${clubPath}/apart`];
const [roster, finder] = [new Roster(), find("#finder", HTMLInputElement)];

/** @type {(id: number, body: Api["ClubMemberUpdate"]) => Promise<void>} */
const update = (id, body) =>
  redrawAfter(api.patch("/clubs/{club}/members/{id}", { club, id }, body));

/** @type {(id: number, body: Api["MemberMergeRequest"]) => Promise<void>} */
const setMerge = (id, body) =>
  redrawAfter(api.post("/clubs/{club}/members/{id}/merge", { club, id }, body));

/** @type {(id: number, other: number) => Promise<unknown>} */
const keepApart = (id, other) =>
  api.put("/clubs/{club}/members/{id}/apart/{other}", { club, id, other });

/** @param {Promise<unknown>} request */
async function redrawAfter(request) {
  await request;
  await roster.refresh();
  draw();
}

/**
 * Merges two members, and first asks which is right wherever they differ.
 * @param {Api["ClubMemberView"]} one
 * @param {Api["ClubMemberView"]} into
 */
async function merge(one, into) {
  const params = { club, id: one.id, into: into.id };
  const differences = await api.get("/clubs/{club}/members/{id}/differences/{into}", params);
  /** @param {Record<string, string>} chosen */
  async function send(chosen) {
    const keep = /** @type {Record<string, "member" | "into">} */ (chosen);
    await setMerge(one.id, { into: into.id, keep });
    toast(`${one.name} now counts as ${into.name}.`);
  }
  /** @param {Api["MemberDifference"]} difference */
  function choice({ fact, title, member, into: theirs, usual }) {
    /** @type {[string, string][]} */
    const options = [
      ["into", `${theirs} (${into.name})`],
      ["member", `${member} (${one.name})`],
    ];
    return selectField(fact, title, options, usual);
  }
  const about = `${one.name} and ${into.name} differ. Undoing the merge gives each their own back.`;
  const content = () => [h("p", {}, about), ...differences.map(choice)];
  if (differences.length) formDialog("Which is right?", content, "Merge", send);
  else await send({});
}

/** @param {Api["ClubMemberView"]} one */
async function unmerge(one) {
  await setMerge(one.id, { into: null });
  toast(`${one.name} is a separate member again.`);
}

/**
 * Adds a member. If the name matches another member's, first asks whether they are two people.
 * @param {Api["ClubMemberUpdate"] & { name: string }} asked
 */
async function add(asked) {
  const [like] = roster.findExact(asked.name) ? [] : await roster.matches([asked.name]);
  const text = `The club has ${like}. Is ${asked.name} someone else?`;
  if (like && !(await confirmDialog("Two people?", text, "Yes, add them"))) return false;
  await redrawAfter(
    api.post("/clubs/{club}/members", { club }, { ...asked, namesake: Boolean(like) }),
  );
}

/** Sends the server any "Two people" answers that version 0.1.0 kept only in this browser. */
async function sendKeptAnswers() {
  for (const pair of loadLocal(APART) ?? [])
    await keepApart(pair.split(",")[0], pair.split(",")[1]).catch((error) => {
      if (!error.status) throw error; // otherwise they have since been merged or removed
    });
  saveLocal(APART, null);
}

/** @param {Api["ClubMemberView"]} [member] */
function edit(member) {
  /** @param {() => void} close */
  const content = (close) => [
    textField("name", "Name", member?.name, { required: true }),
    fields(
      textField("division", "Division", member?.division, { placeholder: "None" }),
      numberField("rating", "Starting rating", member?.rating || "", { max: LIMITS.maxRating }),
    ),
    checkboxField("sheet", "Allowed a word sheet", Boolean(member?.sheet)),
    checkboxField("visitor", "A visitor", Boolean(member?.visitor)),
    member &&
      h(
        "div",
        { class: "row" },
        actionButton("Merge with another", () => (close(), askMerge(member)), "little"),
        member.account &&
          actionButton(
            `Unlink the account ${member.account}`,
            () => update(member.id, { claim: false }).then(close),
            "little",
          ),
        !member.last_seen &&
          actionButton(
            "Remove",
            () =>
              redrawAfter(api.delete("/clubs/{club}/members/{id}", { club, id: member.id })).then(
                close,
              ),
            "little danger",
          ),
      ),
  ];
  formDialog(member?.name ?? "Add a member", content, "Save", (values) => {
    const { name, division, rating, sheet, visitor } = values;
    const asked = { name, division, rating: Number(rating), sheet: !!sheet, visitor: !!visitor };
    return member ? update(member.id, asked) : add(asked);
  });
}

/** @param {Api["ClubMemberView"]} member */
function askMerge(member) {
  const content = () => [
    h(
      "p",
      {},
      "Their games, rating and account will count as the other’s. It can be undone at any time.",
    ),
    textField("name", `${member.name} is the same person as`, "", {
      list: "names",
      required: true,
    }),
  ];
  formDialog("Merge", content, "Merge", ({ name }) => {
    const into = roster.findExact(roster.complete(name));
    if (!into) throw new ApiError(`the club has no ${name}`, 422);
    return merge(member, into);
  });
}

/**
 * @param {string} id
 * @param {HTMLElement[]} lines
 */
function fillCard(id, lines) {
  fill(byId(id), lines);
  byId(`${id}-card`).hidden = !lines.length;
}

/**
 * @param {string} text
 * @param {HTMLElement[]} actions
 */
const questionRow = (text, ...actions) =>
  h(
    "li",
    { class: "wrap" },
    h("span", { class: "grow" }, text),
    h("div", { class: "row" }, actions),
  );

function drawQuestions() {
  const members = new Map(roster.view.members.map((one) => [one.id, one]));
  fillCard(
    "alike",
    roster.view.alike.slice(0, MAX_QUESTIONS).map((pair) => {
      const [one, other] = pair.flatMap((id) => members.get(id) ?? []);
      return questionRow(
        [one, other].map((x) => `${x.name} (${pluralize(x.games, "game")})`).join(" and "),
        actionButton(`Merge as ${other.name}`, () => merge(one, other), "little"),
        actionButton("Two people", () => redrawAfter(keepApart(one.id, other.id)), "little"),
      );
    }),
  );
  fillCard(
    "claims",
    roster.people
      .filter(({ claimant }) => claimant)
      .map(({ id, name, claimant }) =>
        questionRow(
          `Someone signed in as ${claimant} claims the record of ${name}.`,
          actionButton("Confirm", () => update(id, { claim: true }), "little"),
          actionButton("Refuse", () => update(id, { claim: false }), "little"),
        ),
      ),
  );
}

/** @param {Api["ClubMemberView"]} one */
function line(one) {
  const into = roster.view.members.find(({ id }) => id === one.same_as);
  const about = [
    one.rating && `started at ${one.rating}`,
    one.division && `Division ${one.division}`,
    pluralize(one.games, "game"),
    one.last_seen && `last here ${formatDate(one.last_seen)}`,
    one.visitor && "visitor",
    one.sheet && "word sheet",
    one.account && `account ${one.account}`,
  ];
  const subtitle = into ? `Merged with ${into.name}` : about.filter(Boolean).join(" · ");
  const title = h("a", { class: "title", href: `${clubPath}/player-${one.id}` }, one.name);
  const [verb, work] = into ? ["Undo the merge", () => unmerge(one)] : ["Edit", () => edit(one)];
  return h(
    "li",
    {},
    h("div", { class: "grow", translate: "no" }, title, h("p", { class: "muted small" }, subtitle)),
    actionButton(verb, work, "little", {
      id: `member-${one.id}`,
      "aria-label": `${verb}: ${one.name}`,
    }),
  );
}

function drawMembers() {
  const found = roster.view.members.filter(({ name }) => matchesPrefixes(name, finder.value));
  const more = found.length - MAX_SHOWN;
  fill(byId("members-title"), `Members: ${roster.people.length.toLocaleString("en")}`);
  fillIfChanged(byId("members"), found, () => [
    h("ul", { class: "list" }, found.slice(0, MAX_SHOWN).map(line)),
    more > 0 && h("p", { class: "empty" }, `There are ${more} more. Type a name to find them.`),
    !found.length && h("p", { class: "empty" }, "Nobody."),
  ]);
}

/** @param {string} name */
async function dismiss(name) {
  if (await confirmDialog(`Remove ${name}?`, "They will no longer run this club.", "Remove"))
    await redrawAfter(api.delete("/clubs/{club}/organisers/{name}", { club, name }));
}

function draw() {
  drawQuestions();
  drawMembers();
  const { organisers } = roster.view;
  fill(
    byId("organisers"),
    organisers.map((name) =>
      questionRow(
        name,
        actionButton("Remove", () => dismiss(name), "little danger"),
      ),
    ),
    !organisers.length && h("li", { class: "muted" }, "Only the site’s owner."),
  );
}

finder.addEventListener("input", drawMembers);
byId("add").addEventListener("click", () => edit());
byId("add-organiser").addEventListener("click", () => {
  const content = () => [textField("name", "The name of their account", "", { required: true })];
  formDialog("Add an organiser", content, "Add", ({ name }) =>
    redrawAfter(api.put("/clubs/{club}/organisers/{name}", { club, name: name.trim() })),
  );
});
reportErrors(async () => {
  await sendKeptAnswers();
  await roster.refresh();
  draw();
}, byId("members"));
