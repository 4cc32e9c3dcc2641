// The learners' files, in IndexedDB, which needs neither https nor a service worker.
// A record is { revision, path, data }. Each write takes the next revision, so a tab can ask for
// just what it has not seen. `data` is bytes, or null for a file that has been deleted.

import { root } from "./site.js";

const NAME = `Domino Lessons - ${root.pathname}`;
const VERSION = 1;
// Releases 1.0 and 1.1 kept progress among JupyterLite's files.
const RELEASED = { name: `JupyterLite Storage - ${root.pathname}`, folder: "my-progress/" };

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Do some work on a database's files, all of it or none. `create` sets up a new database. */
async function transact([name, version], mode, create, work) {
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => create(opening);
  const database = await result(opening); // Each time, since Safari drops idle connections.
  try {
    const transaction = database.transaction("files", mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore("files")).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw transaction.error ?? error;
    });
    return (await Promise.all([working, committed]))[0];
  } finally {
    database.close();
  }
}

function createStore({ result: database }) {
  const files = database.createObjectStore("files", { keyPath: "revision", autoIncrement: true });
  files.createIndex("path", "path", { unique: true });
}

/**
 * Save some changes, given as a Map from path to data, and give every record later than the
 * revision `seen`, these included. Nothing that another tab has saved since then is lost.
 */
export function exchange(seen, changes = new Map()) {
  const mode = changes.size ? "readwrite" : "readonly";
  return transact([NAME, VERSION], mode, createStore, async (files) => {
    const unseen = await result(files.getAll(IDBKeyRange.lowerBound(seen, true)));
    const records = new Map(unseen.map((record) => [record.path, record]));
    async function write(path, data) {
      const old = await result(files.index("path").getKey(path));
      if (old !== undefined) files.delete(old);
      records.set(path, { path, data, revision: await result(files.add({ path, data })) });
    }
    for (const [path, mine] of changes) {
      const { data: theirs, revision } = records.get(path) ?? {};
      if (!theirs) await write(path, mine);
      else if (!mine || indexedDB.cmp(mine, theirs) === 0) continue;
      else if (path.endsWith(".jsonl")) await write(path, allLines(theirs, mine));
      else {
        await write(`${path}.replaced-${revision}`, theirs);
        await write(path, mine);
      }
    }
    return [...records.values()];
  });
}

/** One log, and then the lines of another that it lacks. */
function allLines(first, second) {
  const lines = [first, second].flatMap((data) => new TextDecoder().decode(data).split("\n"));
  return new TextEncoder().encode([...new Set(lines)].join("\n"));
}

export const fromBase64 = (text) => Uint8Array.from(atob(text), (each) => each.charCodeAt(0));
export const toBase64 = (data) => btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));

/** Move in what an earlier release stored. It leaves there only once it is safely here. */
export async function adoptReleasedFiles() {
  const range = IDBKeyRange.bound(RELEASED.folder, `${RELEASED.folder}\uffff`);
  const inReleased = (mode, work) =>
    transact([RELEASED.name], mode, ({ transaction }) => transaction.abort(), work);
  const found = await inReleased("readonly", (files) => result(files.getAll(range))).catch(() => []);
  if (!found.length) return;
  const changes = new Map();
  for (const { path, type, format, content } of found) {
    if (type === "directory" || !content) continue;
    const text = typeof content === "string" ? content : JSON.stringify(content);
    const data = format === "base64" ? fromBase64(text) : new TextEncoder().encode(text);
    changes.set(path.slice(RELEASED.folder.length), data);
  }
  await exchange(0, changes);
  await inReleased("readwrite", (files) => {
    files.delete(RELEASED.folder.slice(0, -1));
    return result(files.delete(range));
  });
}
