import { club, clubPath, LIMITS, Roster } from "../club.js";
import { api, ApiError } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { byId, fill, find, h, fillIfChanged, inRow, smallPrint } from "/static/core/dom.js";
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
 * @param {Api["ClubMemberView"]} member
 * @param {Api["ClubMemberView"]} into
 */
async function merge(member, into) {
  const params = { club, id: member.id, into: into.id };
  const differences = await api.get("/clubs/{club}/members/{id}/differences/{into}", params);
  /** @param {Record<string, string>} chosen */
  async function send(chosen) {
    const keep = /** @type {Record<string, "member" | "into">} */ (chosen);
    await setMerge(member.id, { into: into.id, keep });
    toast(`${member.name} now counts as ${into.name}.`);
  }
  /** @param {Api["MemberDifference"]} difference */
  function choice({ fact, title, member: own, into: theirs, usual }) {
    const options = { into: `${theirs} (${into.name})`, member: `${own} (${member.name})` };
    return selectField(fact, title, Object.entries(options), usual);
  }
  const about = `${member.name} and ${into.name} differ. Undoing the merge gives each their own back.`;
  const content = [h("p", {}, about), ...differences.map(choice)];
  if (differences.length) formDialog("Which is right?", content, "Merge", send);
  else await send({});
}

/** @param {Api["ClubMemberView"]} member */
async function unmerge(member) {
  await setMerge(member.id, { into: null });
  toast(`${member.name} is a separate member again.`);
}

/**
 * Adds a member. If the name matches another member's, first asks whether they are two people.
 * @param {Api["ClubMemberUpdate"] & { name: string }} details
 */
async function add(details) {
  const [like] = roster.findExact(details.name) ? [] : await roster.matches([details.name]);
  const text = `The club has ${like}. Is ${details.name} someone else?`;
  if (like && !(await confirmDialog("Two people?", text, "Yes, add them"))) return false;
  const body = { ...details, namesake: Boolean(like) };
  await redrawAfter(api.post("/clubs/{club}/members", { club }, body));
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
    member && memberActions(member, close),
  ];
  formDialog(member?.name ?? "Add a member", content, "Save", (values) => {
    const { name, division, rating, sheet, visitor } = values;
    const details = { name, division, rating: Number(rating), sheet: !!sheet, visitor: !!visitor };
    return member ? update(member.id, details) : add(details);
  });
}

/**
 * @param {Api["ClubMemberView"]} member
 * @param {() => void} close
 */
function memberActions(member, close) {
  const { id, account } = member;
  const unlink = () => update(id, { claim: false }).then(close);
  const remove = () => redrawAfter(api.delete("/clubs/{club}/members/{id}", { club, id }));
  return inRow(
    actionButton("Merge with another", () => (close(), askMerge(member)), "little"),
    account && actionButton(`Unlink the account ${account}`, unlink, "little"),
    !member.last_seen && actionButton("Remove", () => remove().then(close), "little danger"),
  );
}

/** @param {Api["ClubMemberView"]} member */
function askMerge(member) {
  const about =
    "Their games, rating and account will count as the other’s. It can be undone at any time.";
  const label = `${member.name} is the same person as`;
  const box = textField("name", label, "", { list: "names", required: true });
  formDialog("Merge", [h("p", {}, about), box], "Merge", ({ name }) => {
    const into = roster.findExact(roster.complete(name));
    if (!into) throw new ApiError(`the club has no ${name}`, 422);
    return merge(member, into);
  });
}

/**
 * Fills a card's list, and hides the card if the list is empty.
 * @param {string} id
 * @param {HTMLElement[]} lines
 */
function fillCard(id, lines) {
  fill(byId(id), lines);
  byId(`${id}-card`).hidden = !lines.length;
}

/** @type {(text: string, ...actions: HTMLElement[]) => HTMLElement} */
const questionRow = (text, ...actions) =>
  h("li", { class: "wrap" }, h("span", { class: "grow" }, text), inRow(actions));

/** @param {number[]} pair The ids of two members who may be one person. */
function alikeRow(pair) {
  const [member, other] = pair.flatMap((id) => roster.view.members.find((x) => x.id === id) ?? []);
  return questionRow(
    [member, other].map((x) => `${x.name} (${pluralize(x.games, "game")})`).join(" and "),
    actionButton(`Merge as ${other.name}`, () => merge(member, other), "little"),
    actionButton("Two people", () => redrawAfter(keepApart(member.id, other.id)), "little"),
  );
}

/** @param {Api["ClubMemberView"]} member */
const claimRow = ({ id, name, claimant }) =>
  questionRow(
    `Someone signed in as ${claimant} claims the record of ${name}.`,
    actionButton("Confirm", () => update(id, { claim: true }), "little"),
    actionButton("Refuse", () => update(id, { claim: false }), "little"),
  );

/** @param {Api["ClubMemberView"]} member */
function memberRow(member) {
  const into = roster.view.members.find(({ id }) => id === member.same_as);
  const about = [
    member.rating && `started at ${member.rating}`,
    member.division && `Division ${member.division}`,
    pluralize(member.games, "game"),
    member.last_seen && `last here ${formatDate(member.last_seen)}`,
    member.visitor && "visitor",
    member.sheet && "word sheet",
    member.account && `account ${member.account}`,
  ];
  const subtitle = into ? `Merged with ${into.name}` : about.filter(Boolean).join(" · ");
  const title = h("a", { class: "title", href: `${clubPath}/player-${member.id}` }, member.name);
  const [verb, work] = into
    ? ["Undo the merge", () => unmerge(member)]
    : ["Edit", () => edit(member)];
  const text = h("div", { class: "grow", translate: "no" }, title, smallPrint(subtitle));
  const more = { id: `member-${member.id}`, "aria-label": `${verb}: ${member.name}` };
  return h("li", {}, text, actionButton(verb, work, "little", more));
}

function drawMembers() {
  const found = roster.view.members.filter(({ name }) => matchesPrefixes(name, finder.value));
  const more = found.length - MAX_SHOWN;
  fill(byId("members-title"), `Members: ${roster.people.length.toLocaleString("en")}`);
  fillIfChanged(byId("members"), found, () => [
    h("ul", { class: "list" }, found.slice(0, MAX_SHOWN).map(memberRow)),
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
  const { alike, organisers } = roster.view;
  fillCard("alike", alike.slice(0, MAX_QUESTIONS).map(alikeRow));
  fillCard("claims", roster.people.filter(({ claimant }) => claimant).map(claimRow));
  drawMembers();
  const rows = organisers.map((name) => {
    const button = actionButton("Remove", () => dismiss(name), "little danger");
    return questionRow(name, button);
  });
  const none = h("li", { class: "muted" }, "Only the site’s owner.");
  fill(byId("organisers"), rows.length ? rows : none);
}

finder.addEventListener("input", drawMembers);
byId("add").addEventListener("click", () => edit());
byId("add-organiser").addEventListener("click", () => {
  const content = [textField("name", "The name of their account", "", { required: true })];
  formDialog("Add an organiser", content, "Add", ({ name }) =>
    redrawAfter(api.put("/clubs/{club}/organisers/{name}", { club, name: name.trim() })),
  );
});
reportErrors(async () => {
  await sendKeptAnswers();
  await roster.refresh();
  draw();
}, byId("members"));
