// The bar that says where campaigns live and when a copy was last saved, and the dialog behind it.
import { kept, resumeFolder, saveCopy, useFolder } from "./copies.js";
import { focus, slugShown } from "./frame.js";

const MUCH_PLAY = 50;
const SOME_PLAY = 10;
// Safari clears a site's storage after a week without a visit.
const LONG = 3 * 86_400_000;
const UNITS = [["day", 86_400_000], ["hour", 3_600_000], ["minute", 60_000]];

const byId = (id) => document.getElementById(id);
const made = (tag, details) => Object.assign(document.createElement(tag), details);
const say = (id, words) => byId(id).textContent === words || (byId(id).textContent = words);
// Another tab's copy may hold play that this one has not seen.
const uncopied = ({ id, plays }) => Math.max(0, plays - (kept.copies[id]?.plays ?? 0));
const changes = (count) => `${count} change${count === 1 ? "" : "s"}`;
let trouble = "";
let persisting = null;

function ago(time) {
  const [unit, length] = UNITS.find(([, it]) => Date.now() - time >= it) ?? [];
  return unit ? new Intl.RelativeTimeFormat("en").format(-Math.floor((Date.now() - time) / length), unit) : "just now";
}

function lastCopy(campaign) {
  const copy = kept.copies[campaign.id];
  if (!copy) return "No copy saved yet";
  return `Copy saved ${ago(copy.at)}${uncopied(campaign) ? `, ${changes(uncopied(campaign))} since` : ""}`;
}

function isAtRisk(campaign) {
  const isOld = Date.now() - (kept.copies[campaign.id]?.at ?? campaign.made) > LONG;
  return uncopied(campaign) >= (isOld ? SOME_PLAY : MUCH_PLAY);
}

// Outside any campaign, the one with most to lose.
const inHand = () =>
  kept.shelf.find((it) => it.slug === slugShown()) ?? kept.shelf.toSorted((a, b) => uncopied(b) - uncopied(a))[0];

export function show() {
  const campaign = inHand();
  const named = campaign && campaign.slug !== slugShown() ? ` (${campaign.slug})` : "";
  const risk = campaign && isAtRisk(campaign) ? "Much play is only in this browser, which could clear it." : "";
  say("standing", campaign ? `Kept in this browser. ${lastCopy(campaign)}${named}.` : "Campaigns are kept in this browser.");
  say("warning", trouble || kept.folderTrouble || risk);
  say("save", kept.folderTrouble ? "Resume copies" : "Save a copy");
  byId("save").hidden = !campaign;
  byId("save").classList.toggle("primary", !!byId("warning").textContent);
  // Firefox puts the question to the player, so wait until there is something to keep.
  if (campaign) persisting ??= navigator.storage.persist().catch(() => false);
  if (byId("about").open) explain();
}

const attempt = (work) => async () => {
  trouble = "";
  await work().catch((error) => error.name === "AbortError" || (trouble = error.message));
  show();
};

async function explain() {
  const clearing = "Clearing this site’s data, or closing a private window, erases them.";
  const rows = kept.shelf.map((campaign) => {
    const [row, words] = [made("li"), made("span", { textContent: campaign.slug })];
    words.append(made("span", { className: "hint", textContent: `${lastCopy(campaign)}.` }));
    const save = { textContent: "Save a copy", ariaLabel: `Save a copy of ${campaign.slug}`, className: "small" };
    row.append(words, made("button", { ...save, onclick: attempt(() => saveCopy(campaign.slug)) }));
    return row;
  });
  byId("copies").replaceChildren(...rows);
  byId("folder").hidden = !("showDirectoryPicker" in window);
  byId("leave-folder").hidden = !kept.folder;
  say("folder-standing", kept.folderTrouble || (kept.folder
    ? `A copy of each is written to the folder ${kept.folder.name}, a few seconds after you play.`
    : "This browser can also keep a copy of each up to date in a folder of yours."));
  say("persistence", (await navigator.storage.persisted())
    ? `The browser has agreed not to clear them to make room. ${clearing}`
    : `The browser may clear them when it is short of room, or if you stay away. It is less likely to if you add Offtime to your home screen, but save a copy first: it may start empty there. ${clearing}`);
}

byId("standing").onclick = () => {
  explain();
  byId("about").showModal();
};
byId("about").onclose = focus;
byId("save").onclick = attempt(() => (kept.folderTrouble ? resumeFolder() : saveCopy(inHand().slug)).finally(focus));
byId("choose-folder").onclick = attempt(async () => useFolder(await showDirectoryPicker({ id: "offtime", mode: "readwrite" })));
byId("leave-folder").onclick = attempt(() => useFolder(null));
kept.addEventListener("change", show);
setInterval(show, 60_000);
