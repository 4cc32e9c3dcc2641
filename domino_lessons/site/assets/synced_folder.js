// A folder in the memory of the browser's Python, kept in step with the store.

import { adoptReleasedFiles, exchange } from "./store.js";

export class SyncedFolder {
  #seen = 0;
  #stamps = new Map(); // For each file, how it stood when it last agreed with the store.
  #adopted = false;

  constructor(FS, folder) {
    Object.assign(this, { FS, folder });
  }

  /** The paths of the files that Python has written or deleted, and that are not yet stored. */
  get unsaved() {
    this.FS.mkdirTree(this.folder);
    const now = new Map(this.#walk(this.FS.lookupPath(this.folder).node, ""));
    const paths = new Set([...now.keys(), ...this.#stamps.keys()]);
    return [...paths].filter((path) => now.get(path) !== this.#stamps.get(path));
  }

  /** Store Python's changes, and take in other tabs'. If it fails, it can be tried again. */
  async sync() {
    const changes = new Map(this.unsaved.map((path) => [path, this.#read(path)]));
    if (!this.#adopted) await adoptReleasedFiles();
    this.#adopted = true;
    const { FS } = this;
    for (const { revision, path, data } of await exchange(this.#seen, changes)) {
      const file = `${this.folder}/${path}`;
      this.#seen = Math.max(this.#seen, revision);
      if (data) {
        FS.mkdirTree(file.slice(0, file.lastIndexOf("/")));
        if (data !== changes.get(path)) FS.writeFile(file, data);
        this.#stamps.set(path, stamp(FS.lookupPath(file).node));
      } else {
        if (FS.analyzePath(file).exists) FS.unlink(file);
        this.#stamps.delete(path);
      }
    }
  }

  #read(path) {
    const file = `${this.folder}/${path}`;
    return this.FS.analyzePath(file).exists ? this.FS.readFile(file) : null;
  }

  *#walk(folder, prefix) {
    for (const [name, node] of Object.entries(folder.contents)) {
      if (this.FS.isDir(node.mode)) yield* this.#walk(node, `${prefix}${name}/`);
      else yield [prefix + name, stamp(node)];
    }
  }
}

const stamp = ({ id, usedBytes, mtime }) => `${id} ${usedBytes} ${mtime}`;
