// Bring a plain page to life: run the cells that it needs, nearest the screen first.

import { Cell } from "./cell.js";
import { hasStarted, python } from "./kernel.js";
import { ownKey } from "./learner.js";
import { download, element, keys, recall } from "./site.js";

const html = document.documentElement;

const LOADING = "Setting out the tiles. You can read on, and click them in a moment.";
const LOADING_TABLE = "Setting out the tiles. The first visit takes longest.";
const SLOW = "Still loading. If nothing changes, check the connection and reload the page.";
const FAILED = "The tiles could not be loaded. You can still read the lessons, or reload to try again.";
const WAITING = "This needs the code that you changed above. Run that, and this will follow.";
const BUSY = "Python is still working. Stopping it keeps your text and your progress.";
const RESTARTING = "Stopped. Setting out the tiles again.";

export class Page {
  #python;
  #asked = [];
  #running;
  #working = false;
  #left = false;
  #timer;
  #said = ["ready"];

  constructor() {
    const main = document.getElementById("page");
    this.name = main.dataset.name;
    /** The start of every key under which the learner's code for this page is kept. */
    this.prefix = ownKey(`${this.name}:`);
    this.live = "live" in main.dataset;
    this.cells = [...main.querySelectorAll(".cell")].map((box) => new Cell(box, this));
    const on = (id, type, action) => document.getElementById(id)?.addEventListener(type, action);
    on("download", "click", (event) => this.#download(event));
    on("all-code", "change", () => this.#makeEditable());
    on("run-all", "click", () => this.run(...this.cells));
    document.getElementById("stop").onclick = () => this.stop();
    this.#showEarlierCode();
  }

  async open() {
    if (!this.live) {
      this.#report("ready");
      if (hasStarted()) await (await python()).turnTo("notebooks");
      return;
    }
    this.#report("loading", this.name.startsWith("play/") ? LOADING_TABLE : LOADING);
    this.#timer = setTimeout(() => this.#report("loading", SLOW), 45_000);
    await this.#autoRun();
  }

  leave() {
    this.#left = true;
    clearTimeout(this.#timer);
    this.#python?.session.statusChanged.disconnect(this.#watch, this);
    for (const cell of this.cells) cell.dispose();
  }

  /**
   * Pass to the learner who is now working, whom the boards follow by themselves. If either learner
   * has typed code here, this gives false, and the page must be opened afresh.
   */
  changeLearner() {
    const prefixes = [this.prefix, ownKey(`${this.name}:`)];
    const typed = keys().some((key) => prefixes.some((prefix) => key.startsWith(prefix)));
    if (typed || this.cells.some((cell) => cell.edited)) return false;
    this.prefix = prefixes[1];
    return true;
  }

  /** Run cells that the reader has asked for. */
  run(...cells) {
    for (const cell of cells) cell.box.querySelector(".output").setAttribute("aria-live", "polite");
    this.#asked = [...new Set([...this.#asked, ...cells])];
    if (this.#python) this.#work();
  }

  /** Stop whatever is running, and run the rest of the page again. */
  async stop() {
    const stopped = this.#python;
    if (!stopped) return;
    stopped.session.statusChanged.disconnect(this.#watch, this);
    clearTimeout(this.#timer);
    this.#python = null;
    this.#asked = [];
    if (!this.name.startsWith("play/")) this.#running?.markStopped();
    this.#report("loading", RESTARTING);
    await stopped.stop();
    for (const cell of this.cells) cell.forget();
    this.#autoRun();
  }

  async #autoRun() {
    try {
      const started = await python();
      if (this.#left) return;
      await started.turnTo(this.name.replace(/^play/, "notebooks").split("/")[0]);
      if (this.#left) return;
      clearTimeout(this.#timer);
      this.#python = started;
      started.session.statusChanged.connect(this.#watch, this);
      this.#makeEditable();
      await this.#work();
    } catch (error) {
      console.error(error);
      clearTimeout(this.#timer);
      this.#report("warning", FAILED);
    }
  }

  /** Run one cell at a time, so that a click need not wait for the whole page. */
  async #work() {
    if (this.#working) return;
    this.#working = true;
    try {
      while (this.#python && !this.#left && (this.#running = this.#next())) {
        const cell = this.#running;
        this.#asked = this.#asked.filter((other) => other !== cell);
        await cell.run(this.#python);
      }
    } catch (error) {
      if (this.#python && !this.#left) throw error; // Or else it was cut short on purpose.
    } finally {
      this.#working = false;
      this.#running = null;
    }
    await Promise.all(this.cells.map((cell) => cell.shown));
    if (!this.#python || this.#working) return;
    for (const cell of this.cells) {
      const waits = cell.live && !cell.done && !cell.edited && !cell.stopped;
      if (waits) cell.box.dataset.note = WAITING;
      else delete cell.box.dataset.note;
    }
    this.#report("ready");
  }

  /** The reader's own code runs only when they ask for it, or for a cell that needs it. */
  #next() {
    const pending = (cell) => !cell.done && !cell.stopped;
    const runsByItself = (cell) => {
      const needs = this.#needs(cell);
      if (cell.edited || needs.some((other) => other.holdsUp)) return false;
      return cell.live || needs.some((other) => other.edited);
    };
    const nearest = () =>
      this.cells
        .filter((cell) => pending(cell) && runsByItself(cell))
        .map((cell) => [cell.distance, cell])
        .sort(([one], [other]) => one - other)[0]?.[1];
    const goal = this.#asked[0] ?? nearest();
    return goal && (this.#needs(goal).find(pending) ?? goal);
  }

  /** The cells that must run before this one, in order. */
  #needs(cell) {
    const needs = new Set([cell]);
    for (const each of needs) {
      for (const index of each.plan.needs) needs.add(this.cells[index]);
      if (!each.edited) continue;
      // The reader's code may use any earlier name.
      const earlier = this.cells.slice(0, this.cells.indexOf(each));
      for (const other of earlier) if (other.supplies(each)) needs.add(other);
    }
    return this.cells.filter((other) => other !== cell && needs.has(other));
  }

  #makeEditable() {
    if (this.#python) for (const cell of this.cells) cell.makeEditable(this.#python);
  }

  /** Offer to stop Python when one thing has kept it busy for long, be it a cell or a widget. */
  #watch(_, status) {
    clearTimeout(this.#timer);
    if (status === "busy") this.#timer = setTimeout(() => this.#show("busy", BUSY), 8000);
    else if (html.dataset.state === "busy") this.#show(...this.#said);
  }

  #report(...said) {
    this.#said = said;
    this.#show(...said);
  }

  #show(state, words = "") {
    if (this.#left) return;
    html.dataset.state = state;
    document.getElementById("status").textContent = words;
    document.getElementById("stop").hidden = state !== "busy";
  }

  /** Show what the reader typed into cells that a new edition of the page no longer has. */
  #showEarlierCode() {
    const earlier = document.getElementById("earlier-code");
    for (const key of earlier ? keys() : []) {
      if (!key.startsWith(this.prefix) || this.cells.some((cell) => cell.key === key)) continue;
      earlier.append(element("pre", { textContent: recall(key), tabIndex: 0 }));
      earlier.hidden = false;
    }
  }

  /** Hand over the notebook with the reader's own code in it. */
  async #download(event) {
    event.preventDefault();
    const notebook = await (await fetch(event.target.href, { cache: "no-cache" })).json();
    notebook.cells
      .filter((cell) => cell.cell_type === "code" && !cell.metadata.tags?.includes("jupyter-only"))
      .forEach((cell, index) => {
        const { source, edited } = this.cells[index];
        if (edited) Object.assign(cell, { source, outputs: [] });
      });
    download(this.name.split("/").pop(), JSON.stringify(notebook, null, 1));
  }
}
