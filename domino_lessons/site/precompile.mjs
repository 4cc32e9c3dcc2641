// Run by Node during a build: start the browser's Python, unpack wheels into it, and run
// precompile.py there. The arguments are Pyodide's folder, its lock file, and the wheels.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, lockFileURL, ...wheels] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
const pyodide = await loadPyodide({ indexURL: folder, lockFileURL });
const extractDir = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
for (const wheel of wheels) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip", { extractDir });
}
pyodide.mountNodeFS("/archives", folder);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
