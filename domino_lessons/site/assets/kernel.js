// Start JupyterLite out of sight, and open a notebook in it. The page borrows that notebook's
// editors and outputs, and shows nothing else of Jupyter.

const html = document.documentElement;
export const root = new URL(html.dataset.root, location.href);

// These would take over the page's icon or address, draw over it, or ask before leaving it.
const UNWANTED = [
  "@jupyter-notebook/application-extension:dirty",
  "@jupyter-notebook/application-extension:splash",
  "@jupyter-notebook/application-extension:title",
  "@jupyter-notebook/notebook-extension:tab-icon",
  "@jupyterlab/cell-toolbar-extension",
  "@jupyterlab/mathjax-extension",
  "@jupyterlite/application-extension:opener",
];

const SETTINGS = {
  "@jupyterlab/apputils-extension:themes": { "adaptive-theme": true },
  "@jupyterlab/docmanager-extension:plugin": { autosave: false },
  "@jupyterlab/notebook-extension:tracker": {
    windowingMode: "none",
    codeCellConfig: { lineWrap: true },
  },
};

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function configure() {
  const element = document.getElementById("jupyter-config-data");
  const fromRoot = (key, value) =>
    /url$/i.test(key) && value.startsWith("./") ? root.pathname + value.slice(2) : value;
  const config = JSON.parse(element.textContent, fromRoot);
  element.textContent = JSON.stringify({
    ...config,
    appUrl: "/notebooks",
    notebookPage: "notebooks",
    settingsUrl: `${root.pathname}build/schemas`,
    themesUrl: "./build/themes",
    disabledExtensions: UNWANTED,
    settingsOverrides: SETTINGS,
    // What the reader chooses in the full JupyterLab must not alter these pages.
    settingsStorageName: `Domino Lessons pages - ${root.pathname}`,
  });
}

async function startApp() {
  configure();
  const { title } = document; // Jupyter would put its own name here, again and again.
  Object.defineProperty(document, "title", { get: () => title, set() {} });
  await new Promise((onload, onerror) => {
    const src = new URL("build/notebooks/bundle.js", root);
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  while (!window.jupyterapp) await pause(20);
  const app = window.jupyterapp;
  await app.started;
  for (const type of ["keydown", "keyup", "contextmenu"]) {
    for (const capture of [true, false]) document.removeEventListener(type, app, capture);
  }
  return app;
}

/** Whether Python can reach the browser's storage, which it does through a service worker. */
async function canSave() {
  if (!navigator.serviceWorker) return false;
  return Boolean(await Promise.race([navigator.serviceWorker.ready, pause(10000)]));
}

/** Give a live Jupyter cell for each source, a function to run one, and whether files last. */
export async function openNotebook(sources) {
  if (!window.WebAssembly) throw new Error("This browser has WebAssembly switched off.");
  const app = await startApp();
  const saves = await canSave();
  // A blank notebook, so that a copy saved in JupyterLab never hides a newer lesson.
  const path = html.dataset.name.replace(/[^/]*$/, ".page.ipynb").replace(/^play/, "notebooks");
  const metadata = {
    kernelspec: { name: "python", display_name: "Python" },
    language_info: { name: "python", codemirror_mode: "python" },
  };
  const content = { cells: [], metadata, nbformat: 4, nbformat_minor: 5 };
  await app.serviceManager.contents.save(path, { type: "notebook", format: "json", content });
  const options = { ref: "_noref" }; // Here, and not in a new tab.
  const panel = await app.commands.execute("docmanager:open", { path, options });
  await panel.context.ready;

  // Links in outputs are to be followed by the browser, as the page's own are.
  Object.assign(panel.content.rendermime, { resolver: null, linkHandler: null });
  const cells = sources.map((source) => ({ cell_type: "code", source, metadata: { trusted: true } }));
  panel.model.sharedModel.insertCells(0, cells);
  const live = panel.content.widgets.slice(0, sources.length);
  await Promise.all(live.map((cell) => cell.ready));

  async function run(cell) {
    await panel.sessionContext.ready;
    return cell.constructor.execute(cell, panel.sessionContext);
  }
  const alive = () => ["idle", "busy"].includes(panel.sessionContext.session?.kernel?.status);
  return { cells: live, run, alive, saves };
}
