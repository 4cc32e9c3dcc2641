// One code cell of a page: the reader's text, its editor, and its live output.

import { keepCode, recallCode } from "./saving.js";
import { element, pause } from "./site.js";

const EDITOR_LABEL = "Python code. Shift and Enter runs it, and Escape leaves it.";
const LONGEST_DRAWING = 5000;
const CHANGED = "You changed this code, so it waits for you. Press Run.";
const STOPPED = "This code did not finish. Your text is kept, and Run tries it again.";
const NO_PLAN = '{"needs": [], "imports": [], "binds": []}';
// The parts of a line at the margin that name what it defines, assigns or imports.
const DEFINING = /^(?:def|class) +\w+|^\w[\w, ]*(?=[:=])|^(?:from \S+ )?import (?:\([^)]*|.*)/gm;

const words = (text) => text.match(/\w+/g) ?? [];
const button = (textContent, onclick) => element("button", { textContent, onclick });

export class Cell {
  #editor;

  /** `box` is the cell's element, and `page` hears of `run(cell)` and `stop()`. */
  constructor(box, page) {
    Object.assign(this, { box, page });
    this.source = recallCode(this.key) ?? box.dataset.source;
    /** What start/autorun.py knows of the course's own text. */
    this.plan = JSON.parse(box.dataset.plan ?? NO_PLAN);
    this.live = box.classList.contains("live");
    this.stopped = false;
    this.forget();
    box.cell = this;
  }

  /** What the reader's text is kept under. */
  get key() {
    return this.page.prefix + this.box.dataset.key;
  }

  get edited() {
    return this.source !== this.box.dataset.source;
  }

  /** Whether the cells that need it must wait for the reader to run it. */
  get holdsUp() {
    return this.stopped || (this.edited && (!this.done || this.failed));
  }

  /** Whether it seems to give a name that a later cell uses. */
  supplies(later) {
    const own = this.edited ? words(this.source.match(DEFINING)?.join(" ") ?? "") : [];
    const used = new Set(words(later.source));
    return [...this.plan.binds, ...own].some((name) => used.has(name));
  }

  /** Note that it has not run in the present Python. */
  forget() {
    this.done = false;
    if (this.edited && !this.stopped) this.#explain(CHANGED);
  }

  /** Take on what the reader has typed in another tab. */
  takeKeptText() {
    this.source = recallCode(this.key) ?? this.box.dataset.source;
    this.#editor?.model.sharedModel.setSource(this.source);
  }

  /** How far it is from the screen. A cell that takes no room counts as where it stands. */
  get distance() {
    const { top, bottom } = this.box.getBoundingClientRect();
    return Math.max(0, top - innerHeight, -2 * bottom);
  }

  /** Swap the printed code, if it shows, for an editor and its buttons. */
  makeEditable(python) {
    const code = this.box.querySelector(".code");
    if (this.#editor || !code?.offsetParent) return;
    const host = element("div", { className: "jp-Editor" });
    const run = button("Run", () => this.page.run(this));
    const stop = button("Stop", () => this.page.stop().then(() => run.focus()));
    const reset = button("Start again", () => {
      if (!confirm("Throw away your changes to this code?")) return;
      text.setSource(this.box.dataset.source);
      this.page.run(this);
    });
    stop.className = "stop";
    reset.hidden = !this.edited;
    const buttons = element("div", { className: "buttons" });
    buttons.append(run, reset, stop);
    this.#change(() => {
      code.replaceChildren(host, buttons);
      this.#editor = python.editor(host, this.source);
    });

    const text = this.#editor.model.sharedModel;
    text.changed.connect((_, change) => {
      if (!change.sourceChange) return;
      const typedHere = text.getSource() !== this.source;
      this.source = text.getSource();
      reset.hidden = !this.edited;
      if (typedHere) keepCode(this.key, this.edited ? this.source : null);
    });
    host.querySelector(".cm-content").setAttribute("aria-label", EDITOR_LABEL);
    const onKey = (event) => {
      if (event.key === "Escape") run.focus();
      else if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) run.click();
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    host.addEventListener("keydown", onKey, true);
  }

  /** Run it. This fails if Python is stopped first. */
  async run(python) {
    const area = python.outputArea();
    this.stopped = false;
    this.box.classList.add("running");
    try {
      const { source } = this; // As it is now, though the reader may type on.
      await python.runImports(this.plan.imports);
      const reply = python.run(source, area);
      this.shown = this.#show(area, reply);
      this.failed = (await reply)?.content.status !== "ok";
      this.done = true;
    } finally {
      this.box.classList.remove("running");
    }
  }

  /** Put a new output in place of the old one, but not until it has drawn itself. */
  async #show(area, reply) {
    const output = this.box.querySelector(".output");
    const frame = element("div", { className: "drawing" });
    const last = this.area;
    this.area = area;
    output.append(frame);
    area.constructor.attach(area, frame);
    let giveUp = Infinity;
    const onEnd = () => (giveUp = performance.now() + (area.model?.length ? LONGEST_DRAWING : 0));
    reply.then(onEnd, onEnd);
    let height = 0;
    while (!area.isDisposed && performance.now() < giveUp) {
      if (height && height === area.node.offsetHeight) break;
      height = area.node.offsetHeight;
      await pause(15);
    }
    this.#change(() => {
      last?.dispose();
      if (area.isDisposed) return frame.remove();
      for (const old of [...output.childNodes]) if (old !== frame) old.remove();
      frame.className = "";
    });
  }

  /** Change the cell's height. If it starts above the screen, what follows it stays still. */
  #change(action) {
    const { top, bottom } = this.box.getBoundingClientRect();
    action();
    if (top < 0) scrollBy(0, this.box.getBoundingClientRect().bottom - bottom);
  }

  /** Say that it was stopped, and leave it until the reader asks. */
  markStopped() {
    this.stopped = true;
    this.#explain(STOPPED);
  }

  /** Put a note in place of its output. */
  #explain(textContent) {
    this.box.classList.add("shown"); // So that it has a Run button.
    this.area?.dispose();
    const note = element("p", { className: "note", textContent });
    this.box.querySelector(".output").replaceChildren(note);
  }

  dispose() {
    this.area?.dispose();
    this.#editor?.dispose();
    this.#editor?.model.dispose();
  }
}
