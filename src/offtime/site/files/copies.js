// Copies of campaigns outside the browser: downloaded, or written to a folder that the player has chosen.
import { fact, record } from "./database.js";
import { APP, slugIn } from "./frame.js";
import { ask, python } from "./python.js";

const PAUSE = 3000;
const LONGEST_WAIT = 30_000;

// `copies` has the last of each campaign, by its id: when it was made, and after how many plays.
export const kept = Object.assign(new EventTarget(), { shelf: [], copies: {}, folder: null, folderTrouble: "" });
const changed = () => kept.dispatchEvent(new Event("change"));
const otherTabs = new BroadcastChannel("offtime copies");
const fileOf = (slug) => ask({ url: `${APP}/c/${slug}/download` });

async function recall() {
  const [copies, folder] = await Promise.all([fact("copies"), fact("folder")]);
  Object.assign(kept, { copies: copies ?? {}, folder });
  const allowed = !folder || (await folder.queryPermission({ mode: "readwrite" })) === "granted";
  kept.folderTrouble = allowed ? "" : `The browser needs your leave again to write to ${folder.name}.`;
  changed();
}

// With storage full, the copy is made all the same.
async function note({ id, plays }, more = {}) {
  kept.copies = { ...kept.copies, ...(await fact("copies").catch(() => {})) };
  kept.copies[id] = { ...kept.copies[id], at: Date.now(), plays, ...more };
  await record("copies", kept.copies).then(() => otherTabs.postMessage(""), () => {});
  changed();
}

export function download({ url, body, fileName, headers }) {
  const href = URL.createObjectURL(new Blob([body], { type: new Headers(headers).get("Content-Type") }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
  const campaign = kept.shelf.find((it) => it.slug === slugIn(url));
  if (campaign && fileName.endsWith(".offtime")) note(campaign);
}

export async function saveCopy(slug) {
  const reply = await fileOf(slug);
  if (!reply.fileName) throw new Error("That campaign cannot be read, so no copy was saved.");
  download(reply);
}

// Never a file that something else has written since: it may hold play from another edition.
async function ownFile(slug, last) {
  for (let count = last ? 0 : 1; ; count++) {
    const name = count ? `${slug}${count > 1 ? `-${count}` : ""}.offtime` : last.name;
    const handle = await kept.folder.getFileHandle(name, { create: true });
    const { size, lastModified } = await handle.getFile();
    if (!size || (name === last?.name && size === last.size && lastModified === last.lastModified)) return handle;
  }
}

async function writeToFolder() {
  await recall();
  for (const { slug, id, version } of kept.folder && !kept.folderTrouble ? kept.shelf : []) {
    const last = kept.copies[id]?.inFolder;
    if (last?.version === version) continue;
    const { body, fileName } = await fileOf(slug);
    const campaign = kept.shelf.find((it) => it.id === id);
    if (!fileName || !campaign) continue;
    const handle = await ownFile(slug, last);
    // The browser puts it in place only when it is whole.
    const file = await handle.createWritable();
    await file.write(body);
    await file.close();
    const { name, size, lastModified } = await handle.getFile();
    await note(campaign, { inFolder: { name, size, lastModified, version: campaign.version } });
  }
}

let timer = null;
let dueBy = Infinity;

async function keepFolder() {
  clearTimeout(timer);
  dueBy = Infinity;
  if (!kept.folder || kept.folderTrouble) return;
  await navigator.locks.request("offtime folder", writeToFolder).catch((error) => {
    kept.folderTrouble = `Copies cannot be written to ${kept.folder.name}. ${error.message}`;
    changed();
  });
}

export async function useFolder(folder) {
  await navigator.locks.request("offtime folder", async () => {
    const isSame = folder && kept.folder && (await folder.isSameEntry(kept.folder));
    if (!isSame) for (const copy of Object.values(kept.copies)) delete copy.inFolder;
    await record("copies", kept.copies);
    await record("folder", folder);
  });
  Object.assign(kept, { folder, folderTrouble: "" });
  otherTabs.postMessage("");
  changed();
  await keepFolder();
}

export async function resumeFolder() {
  if ((await kept.folder.requestPermission({ mode: "readwrite" })) === "granted") await useFolder(kept.folder);
}

export function begin() {
  python.addEventListener("shelf", ({ detail }) => {
    const versions = (shelf) => shelf.map((it) => it.version).join();
    const isNew = versions(detail) !== versions(kept.shelf);
    kept.shelf = detail;
    if (!isNew) return;
    changed();
    clearTimeout(timer);
    dueBy = Math.min(dueBy, Date.now() + LONGEST_WAIT);
    timer = setTimeout(keepFolder, Math.min(PAUSE, dueBy - Date.now()));
  });
  document.addEventListener("visibilitychange", keepFolder);
  otherTabs.onmessage = recall;
  return recall();
}
