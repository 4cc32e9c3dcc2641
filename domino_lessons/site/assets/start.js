// Stands in for Pyodide's own loader in the kernel's worker. It adds the course to Python, and
// keeps Python's progress folder in the browser's storage.

import { root } from "./site.js";
import { SyncedFolder } from "./synced_folder.js";

const RETRY = 3000;
const UNPACK = `
import importlib, io, site, zipfile
from compression import zstd
zipfile.ZipFile(io.BytesIO(zstd.decompress(archive.to_bytes()))).extractall(site.getsitepackages()[0])
importlib.invalidate_caches()
`;

async function loadBare(indexURL, options) {
  // Pyodide's scripts end in ".mjs", which stock servers do not know, so the build renames them.
  const engine = import(`${indexURL}pyodide.asm.js`);
  const createPyodideModule = async (settings) => (await engine).default(settings);
  const { loadPyodide } = await import(`${indexURL}pyodide.js`);
  return loadPyodide({ indexURL, createPyodideModule, ...options });
}

async function load({ engineURL, startURL, stdLibURL, env }) {
  const [pyodide, archive] = await Promise.all([
    loadBare(engineURL, { stdLibURL, env }),
    fetch(startURL).then((reply) => reply.arrayBuffer()),
  ]);
  const globals = pyodide.toPy({});
  globals.set("archive", archive);
  pyodide.runPython(UNPACK, { globals });
  globals.destroy();
  const course = pyodide.pyimport("_in_browser");
  course.start(new URL("python/", root).href);
  const { kernel_instance: kernel } = pyodide.pyimport("pyodide_kernel");
  keepFolder(new SyncedFolder(pyodide.FS, env.DOMINO_LESSONS_PROGRESS), kernel, course);
  return pyodide;
}

/** Sync the folder before and after each cell and each click, and tell the page what came of it. */
function keepFolder(folder, kernel, course) {
  const tell = (news) => postMessage({ dominoLessons: news });
  let queue = Promise.resolve();
  const inTurn = (task) => (queue = queue.then(task, task));
  let retry;

  async function sync() {
    clearTimeout(retry);
    const { unsaved } = folder;
    try {
      await folder.sync();
      tell({ failure: null, written: unsaved });
    } catch (error) {
      console.warn(error);
      tell({ failure: error?.name ?? "Error", written: unsaved });
      retry = setTimeout(() => inTurn(sync), RETRY);
    }
  }

  function syncAround(owner, name) {
    const method = owner[name].copy();
    owner[name] = (...request) =>
      inTurn(async () => {
        await sync();
        try {
          return await method(...request);
        } finally {
          if (folder.unsaved.length) await sync();
          tell(JSON.parse(course.news()));
        }
      });
  }
  syncAround(kernel, "run");
  syncAround(kernel.comm_manager, "comm_msg");
}

let loading;

/** A page asks early, and the kernel asks again when it is ready. Both get the same Python. */
export const loadPyodide = (options) => (loading ??= load(options));
