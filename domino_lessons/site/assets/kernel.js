// One Python for the whole visit. JupyterLite runs out of sight, and lends the pages its editors
// and outputs.

import { hasServiceWorker } from "./offline.js";
import { settings } from "./settings.js";
import { root, pause } from "./site.js";

// Whole extensions that a page has no use for, and then plugins that would take over the page's
// icon, title or address, draw over it, or ask before leaving it.
const UNWANTED = [
  ...[
    ...["audio", "cell-toolbar", "celltags", "completer", "console", "documentsearch"],
    ...["fileeditor", "help", "json", "logconsole", "lsp", "mathjax", "mermaid", "metadataform"],
    ...["shortcuts", "toc", "tooltip", "vega5", "video"],
  ].map((name) => `@jupyterlab/${name}-extension`),
  ...["console", "help", "notebook"].map((name) => `@jupyter-notebook/${name}-extension`),
  ...["dirty", "menus", "splash", "tab-title", "title", "tree-updater"].map(
    (name) => `@jupyter-notebook/application-extension:${name}`,
  ),
  "@jupyterlab/application-extension:faviconbusy",
  "@jupyterlab/mainmenu-extension",
  ...["language-server", "search", "toc", "update-raw-mimetype"].map(
    (name) => `@jupyterlab/notebook-extension:${name}`,
  ),
  "@jupyterlite/application-extension:lsp-connection-manager",
  "@jupyterlite/application-extension:opener",
];

const OVERRIDES = {
  "@jupyterlab/apputils-extension:themes": { "adaptive-theme": true },
  "@jupyterlab/docmanager-extension:plugin": { autosave: false },
};

const fromRoot = (key, value) =>
  /url$/i.test(key) && value.startsWith("./") ? root.pathname + value.slice(2) : value;
const config = JSON.parse(JSON.stringify(settings.jupyter), fromRoot);
const [kernelSettings] = Object.values(config.litePluginSettings);
kernelSettings.pyodideUrl = new URL("start.js", import.meta.url).href;

function configure() {
  document.getElementById("jupyter-config-data").textContent = JSON.stringify({
    ...config,
    appUrl: "/notebooks",
    notebookPage: "notebooks",
    settingsUrl: `${root.pathname}build/schemas`,
    themesUrl: "./build/themes",
    disabledExtensions: UNWANTED,
    settingsOverrides: OVERRIDES,
    // What the reader chooses in the full JupyterLab must not alter these pages.
    settingsStorageName: `Domino Lessons pages - ${root.pathname}`,
  });
}

async function startApp() {
  configure();
  // Jupyter would put its own title and language on the page, from plugins that it cannot lose.
  const title = document.querySelector("title");
  Object.defineProperty(document, "title", { get: () => title.text, set() {} });
  const { lang } = document.documentElement;
  await new Promise((onload, onerror) => {
    const src = new URL("build/notebooks/bundle.js", root);
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  while (!window.jupyterapp) await pause(10);
  const app = window.jupyterapp;
  await app.started;
  document.documentElement.lang = lang;
  for (const type of ["keydown", "keyup", "contextmenu"]) {
    for (const capture of [true, false]) document.removeEventListener(type, app, capture);
  }
  return app;
}

/**
 * Start loading Python now, in a worker that Jupyter is given when it asks for a new one.
 * Gives two promises: that the worker can be handed over, and that Python has loaded.
 */
function headStart() {
  if (crossOriginIsolated) return []; // There the kernel wants another kind of worker.
  const { Worker } = window;
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const kernel = new URL(settings.kernelWorker, root).href;
  const { pyodideUrl, loadPyodideOptions: options } = kernelSettings;
  worker.postMessage({ kernel, loader: pyodideUrl, options });
  window.Worker = function (address, ...more) {
    if (String(address) !== kernel) return new Worker(address, ...more);
    window.Worker = Worker;
    return worker;
  };
  const reached = (stage) =>
    new Promise((resolve, reject) => {
      worker.addEventListener("error", reject);
      worker.addEventListener("message", ({ data }) => {
        if (data.failure) reject(new Error(data.failure));
        else if (data.stage === stage) resolve();
      });
    });
  return [reached("listening"), reached("loaded")];
}

/** Open a blank notebook, since Jupyter draws widgets only for a notebook's kernel. */
async function openNotebook(app) {
  const path = "notebooks/.page.ipynb";
  const metadata = { kernelspec: { name: "python", display_name: "Python" } };
  const content = { cells: [], metadata, nbformat: 4, nbformat_minor: 5 };
  await app.serviceManager.contents.save(path, { type: "notebook", format: "json", content });
  const options = { ref: "_noref" }; // Here, and not in a new tab.
  const panel = await app.commands.execute("docmanager:open", { path, options });
  await panel.context.ready;
  await panel.sessionContext.ready;
  // Links in outputs are to be followed as the page's own are.
  Object.assign(panel.content.rendermime, { resolver: null, linkHandler: null });
  // The site has no LaTeX, but ipywidgets leaves a Label blank unless something will typeset it.
  panel.content.rendermime.latexTypesetter = { typeset() {} };
  return panel;
}

class Python {
  #panel;
  #patience;
  #turning = Promise.resolve();
  #imported = new Set();

  constructor(panel, patience) {
    this.#panel = panel;
    this.#patience = patience;
    this.session = panel.sessionContext;
  }

  get #kernel() {
    return this.session.session.kernel;
  }

  get #blank() {
    return this.#panel.content.widgets[0];
  }

  /** An area for one cell's output. */
  outputArea() {
    const { constructor: Area, model } = this.#blank.outputArea;
    const { rendermime } = this.#panel.content;
    return new Area({ model: new model.constructor({ trusted: true }), rendermime });
  }

  /** An editor of Python, inside an element. */
  editor(host, source) {
    const model = new this.#blank.model.constructor();
    model.mimeType = "text/x-python";
    model.sharedModel.setSource(source);
    model.sharedModel.clearUndoHistory();
    const { editorFactory } = this.#panel.content.contentFactory;
    return editorFactory({ host, model, config: { lineWrap: true, lineNumbers: false } });
  }

  /** Run code into an output area. This fails if Python is stopped first. */
  run(code, area) {
    return area.constructor.execute(code, area, this.session);
  }

  /** Run the imports that a cell relies on, unless this page has run them already. */
  async runImports(imports) {
    const code = imports.filter((each) => !this.#imported.has(each)).join("\n");
    for (const each of imports) this.#imported.add(each);
    if (code) await this.#kernel.requestExecute({ code, silent: true }).done;
  }

  /** Pass on a request from the menu of learners, and give the reply. */
  async askLearnerMenu(request) {
    await this.#turning;
    const reply = `__import__("_in_browser").learner_menu(${JSON.stringify(request)})`;
    const future = this.#kernel.requestExecute({ code: `print(__import__("json").dumps(${reply}))` });
    let printed = "";
    future.onIOPub = ({ content }) => (printed += content.text ?? "");
    await future.done;
    return JSON.parse(printed);
  }

  async #restart() {
    await this.session.restartKernel();
    await this.#kernel.requestExecute({ code: "" }).done;
  }

  /** End whatever is running. A browser can do that only by starting Python again. */
  stop() {
    this.#turning = this.#restart();
    return this.#turning;
  }

  /** Release the last page's widgets and names, and make ready for a page in this folder. */
  turnTo(folder) {
    const values = [folder, location.href].map((value) => JSON.stringify(value));
    const code = `__import__("_in_browser").turn_to(${values})`;
    const clear = async () => {
      const comms = [...this.#kernel._comms.values()];
      const { content } = await this.#kernel.requestExecute({ code }).done;
      // Jupyter keeps hold of each closed comm, and so of its widget and all that the widget drew.
      for (const comm of comms) if (comm.isDisposed) comm.onClose = comm.onMsg = null;
      return content;
    };
    const turn = async () => {
      // The last page may have left something running. It gets as long as a fresh start takes.
      let reply = await Promise.race([clear(), pause(this.#patience)]);
      if (!reply) {
        await this.#restart();
        reply = await clear();
      }
      this.#imported.clear();
      if (reply.status !== "ok") throw new Error(reply.evalue);
    };
    this.#turning = this.#turning.then(turn, turn);
    return this.#turning;
  }
}

async function start() {
  if (!window.WebAssembly) throw new Error("This browser has WebAssembly switched off.");
  const began = performance.now();
  await hasServiceWorker(); // First, so that Python's worker is born under it.
  const [listening, loaded] = headStart();
  const [app] = await Promise.all([startApp(), listening]);
  const [panel] = await Promise.all([openNotebook(app), loaded]);
  await panel.sessionContext.session.kernel.requestExecute({ code: "" }).done;
  return new Python(panel, performance.now() - began);
}

let started;

/** The visit's Python, which starts when first asked for. */
export const python = () => (started ??= start());
export const hasStarted = () => Boolean(started);
