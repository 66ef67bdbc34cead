// Python's folder of campaigns is in memory. This keeps it the same as the one in the browser's storage.
//
// There, a file is a row of blocks under an id, and the `index` lists every file. A save writes the changed blocks
// and the index in one transaction, so its cost does not grow with the campaign, and a closed tab leaves no half.
import { reading, result, writing } from "./database.js";

export const FOLDER = "/campaigns";
const BLOCK = 16384;
const EIO = 29;
const EMPTY = { revision: "", folders: [], files: {} };

const blocksIn = (size) => Math.ceil(size / BLOCK);
const blocksOf = (id, from = 0) => IDBKeyRange.bound([id, from], [id, Infinity]);
// Backups are most of what is stored, and are seldom read.
const waitsUntilWanted = (path) => path.includes(".backups/");

async function bytesOf(blocks, { id, size }) {
  const bytes = new Uint8Array(size);
  (await result(blocks.getAll(blocksOf(id)))).forEach((block, at) => bytes.set(block, at * BLOCK));
  return bytes;
}

// The campaigns by their versions, so that they can be read while Python starts. Any that then change are read again.
export const readAhead = () => reading(async (facts, blocks) => {
  const { files } = (await result(facts.get("index"))) ?? EMPTY;
  const wanted = Object.entries(files).filter(([path]) => !waitsUntilWanted(path));
  return Promise.all(wanted.map(async ([, file]) => [file.version, await bytesOf(blocks, file)]));
});

export class Store {
  index = EMPTY;
  // Files that Python tried to read while their bytes were not in memory. It must try again after `catchUp`.
  missed = new Set();
  #spoilt = true;
  #ahead;

  constructor(FS, ahead) {
    this.#ahead = ahead;
    this.FS = FS;
    this.root = FS.mkdir(FOLDER);
    const { node: nodes, stream: streams } = FS.filesystems.MEMFS.ops_table.file;
    const [{ setattr }, { read, write }] = [nodes, streams];
    const need = (node) => {
      if (!node.absent) return;
      this.missed.add(node.stored.id);
      throw new FS.ErrnoError(EIO);
    };
    const touch = (node, from, to) => {
      need(node);
      if (node.stored) for (let at = Math.floor(from / BLOCK); at < blocksIn(to); at++) node.touched.add(at);
    };
    streams.read = (stream, ...rest) => {
      need(stream.node);
      return read(stream, ...rest);
    };
    streams.write = (stream, buffer, offset, length, position, ...rest) => {
      touch(stream.node, Math.min(position, stream.node.usedBytes), position + length);
      return write(stream, buffer, offset, length, position, ...rest);
    };
    nodes.setattr = (node, changes) => {
      const { size = node.usedBytes } = changes;
      if (size !== node.usedBytes) touch(node, Math.min(size, node.usedBytes), Math.max(size, node.usedBytes));
      return setattr(node, changes);
    };
  }

  // Every path in the folder with its node, parents first.
  *#walk(folder = this.root, above = FOLDER) {
    for (const [name, node] of Object.entries(folder.contents)) {
      yield [`${above}/${name}`, node];
      if (node.isFolder) yield* this.#walk(node, `${above}/${name}`);
    }
  }

  // What has changed in memory since the last save will be dropped by the next `catchUp`.
  forget() {
    this.#spoilt = true;
  }

  // Takes in whatever another tab has saved, and any files that were missed.
  catchUp() {
    return reading(async (facts, blocks) => {
      const index = (await result(facts.get("index"))) ?? EMPTY;
      if (index.revision === this.index.revision && !this.#spoilt && !this.missed.size) return;
      this.#spoilt = true;
      const nodes = [...this.#walk()];
      const sound = nodes.map(([, node]) => node).filter((it) => it.stored && !it.absent && !it.touched.size);
      const held = new Map([...this.#ahead.splice(0), ...sound.map((node) => [node.stored.version, node.contents])]);
      const contents = await Promise.all(Object.entries(index.files).map(async ([path, file]) => {
        if (held.has(file.version)) return held.get(file.version);
        if (waitsUntilWanted(path) && !this.missed.has(file.id)) return null;
        return bytesOf(blocks, file);
      }));
      for (const [path, node] of nodes.reverse()) this.FS[node.isFolder ? "rmdir" : "unlink"](path);
      for (const path of index.folders) this.FS.mkdir(path);
      Object.entries(index.files).forEach(([path, file], at) => {
        const node = this.FS.create(path);
        Object.assign(node, { usedBytes: file.size, mtime: file.changed });
        this.#hold(node, file, contents[at]);
      });
      this.missed.clear();
      [this.index, this.#spoilt] = [index, false];
    });
  }

  #hold(node, stored, bytes) {
    Object.assign(node, { stored, touched: new Set(), absent: !bytes, contents: bytes ?? new Uint8Array() });
  }

  // `isPlay` counts it among the changes that a copy would lack.
  async save(isPlay) {
    if (this.#spoilt) return;
    const index = { revision: crypto.randomUUID(), folders: [], files: {} };
    const changed = [];
    for (const [path, node] of this.#walk()) {
      if (node.isFolder) index.folders.push(path);
      else if (node.stored && !node.touched.size) index.files[path] = node.stored;
      else {
        const { id, made, plays } = node.stored ?? { id: crypto.randomUUID(), made: Date.now(), plays: 0 };
        const now = { version: crypto.randomUUID(), size: node.usedBytes, changed: node.mtime };
        index.files[path] = { id, made, plays: plays + (isPlay ? 1 : 0), ...now };
        changed.push([path, node, index.files[path]]);
      }
    }
    const layout = ({ folders, files }) => JSON.stringify([folders, Object.keys(files)].map((it) => it.toSorted()));
    if (!changed.length && layout(index) === layout(this.index)) return;
    const left = new Set(Object.values(index.files).map((file) => file.id));
    this.#spoilt = true;
    await writing((facts, blocks) => {
      for (const { id } of Object.values(this.index.files)) if (!left.has(id)) blocks.delete(blocksOf(id));
      for (const [, node, { id, size }] of changed) {
        if (size < node.stored?.size) blocks.delete(blocksOf(id, blocksIn(size)));
        for (const at of node.stored ? node.touched : Array(blocksIn(size)).keys()) {
          if (at * BLOCK < size) blocks.put(node.contents.slice(at * BLOCK, Math.min(size, (at + 1) * BLOCK)), [id, at]);
        }
      }
      facts.put(index, "index");
    });
    for (const [path, node, file] of changed) this.#hold(node, file, waitsUntilWanted(path) ? null : node.contents);
    [this.index, this.#spoilt] = [index, false];
  }

  // The campaigns on the player's list.
  shelf() {
    return Object.entries(this.index.files).flatMap(([path, file]) => {
      const [, slug] = path.slice(FOLDER.length).match(/^\/([^/]+)\.offtime$/) ?? [];
      return slug ? [{ slug, ...file }] : [];
    });
  }
}
