// Bring a plain page to life: run its cells, and put each live output where the stored one was.

import { openNotebook, root } from "./kernel.js";

const html = document.documentElement;
const boxes = [...document.querySelectorAll(".cell")];
const playing = document.body.classList.contains("playing");

const LOADING = playing
  ? "Setting out the tiles. The first visit takes longest."
  : "Setting out the tiles. You can read on, and click them in a moment.";
const SLOW = "Still loading. If nothing changes, check the connection and reload the page.";
const FAILED = "The tiles could not be loaded. You can still read the lessons, or reload to try again.";
const UNSAVED = "This browser will not keep your progress. It needs an https address and an ordinary window.";
const STUCK = "Still running. If your code never finishes, change it and reload the page.";

function report(state, words = "") {
  html.dataset.state = state;
  document.getElementById("status").textContent = words;
}

// The reader's edits, kept in this browser. Storage may be forbidden, and the page works without.
const keyOf = (box) => `domino-lessons:1:${root.pathname}${html.dataset.name}:${box.dataset.key}`;

function sourceOf(box) {
  try {
    return localStorage.getItem(keyOf(box)) ?? box.dataset.source;
  } catch {
    return box.dataset.source;
  }
}

function keep(box, source) {
  try {
    if (source === box.dataset.source) localStorage.removeItem(keyOf(box));
    else localStorage.setItem(keyOf(box), source);
  } catch {
    report("warning", UNSAVED);
  }
}

function button(words, onclick) {
  return Object.assign(document.createElement("button"), { textContent: words, onclick });
}

/** Swap the printed code for an editor, with buttons to run it and to put it back. */
function makeEditable(box, cell, onRun) {
  const text = cell.model.sharedModel;
  const run = button("Run", onRun);
  const reset = button("Start again", () => {
    if (confirm("Throw away your changes to this code?")) text.setSource(box.dataset.source);
  });
  const showReset = () => (reset.hidden = text.getSource() === box.dataset.source);
  showReset();
  text.changed.connect((_, change) => {
    if (!change.sourceChange) return;
    keep(box, text.getSource());
    showReset();
  });

  const editor = cell.editor.host;
  const label = "Python code. Shift and Enter runs it, and Escape leaves it.";
  editor.querySelector(".cm-content").setAttribute("aria-label", label);
  function onKey(event) {
    if (event.key === "Escape") run.focus();
    else if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) onRun();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
  editor.addEventListener("keydown", onKey, true);
  const buttons = Object.assign(document.createElement("div"), { className: "buttons" });
  buttons.append(run, reset);
  box.querySelector(".code").replaceChildren(editor, buttons);
}

/** Show the live output, holding the old one's height until a widget has drawn itself. */
function showOutput(box, cell) {
  const output = box.querySelector(".output");
  if (output.contains(cell.outputArea.node)) return;
  output.style.minHeight = `${output.offsetHeight}px`;
  output.replaceChildren(cell.outputArea.node);
  setTimeout(() => (output.style.minHeight = ""), 1500);
}

/** Widgets link to notebooks, and here each notebook is a page. */
function followLink(event) {
  const link = event.target.closest?.("a[href]:not([download])");
  if (link?.origin !== location.origin) return;
  link.pathname = link.pathname.replace(/\.(ipynb|md)$/, ".html");
  // Looking up a word should not clear the tables in a lesson.
  if (link.pathname.endsWith("/glossary.html") && link.hash) link.target = "_blank";
}

/** Hand over the notebook with the reader's own code in it. */
async function download(event) {
  event.preventDefault();
  const notebook = await (await fetch(event.target.href, { cache: "no-cache" })).json();
  notebook.cells
    .filter((cell) => cell.cell_type === "code")
    .forEach((cell, index) => {
      const source = sourceOf(boxes[index]);
      if (source !== boxes[index].dataset.source) Object.assign(cell, { source, outputs: [] });
    });
  const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)]));
  const name = html.dataset.name.split("/").pop();
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

async function comeToLife() {
  const { cells, run, alive, saves } = await openNotebook(boxes.map(sourceOf));
  clearTimeout(slow);
  const rest = () => (saves ? report("ready") : report("warning", UNSAVED));

  async function runByHand(box, cell) {
    const stuck = setTimeout(report, 20000, "loading", STUCK);
    box.querySelector(".output").setAttribute("aria-live", "polite");
    box.classList.add("running");
    showOutput(box, cell);
    await run(cell).catch(console.warn);
    box.classList.remove("running");
    clearTimeout(stuck);
    rest();
  }

  boxes.forEach((box, index) => {
    if (!playing) makeEditable(box, cells[index], () => runByHand(box, cells[index]));
  });
  // One at a time, so that a click near the top need not wait for the whole page.
  for (const [index, box] of boxes.entries()) {
    const edited = sourceOf(box) !== box.dataset.source;
    const stuck = setTimeout(report, 45000, "loading", edited ? STUCK : SLOW);
    const reply = await run(cells[index]).catch(console.warn); // Run again by hand, and cancelled.
    clearTimeout(stuck);
    if (!reply && !alive()) throw new Error("Python has stopped.");
    showOutput(box, cells[index]);
  }
  rest();
  // Have the coach's package in the browser's cache before the first hint.
  for (const { content } of document.querySelectorAll("meta[name=fetch-later]")) {
    fetch(content, { priority: "low" }).then((reply) => reply.blob(), console.warn);
  }
}

for (const type of ["click", "auxclick", "contextmenu"]) addEventListener(type, followLink, true);
document.getElementById("download")?.addEventListener("click", download);
report("loading", LOADING);
const slow = setTimeout(report, 45000, "loading", SLOW);
comeToLife().catch((error) => {
  console.error(error);
  clearTimeout(slow);
  report("warning", FAILED);
});
