// Every page's script. It runs once for a visit, however many pages are turned.

import { showInstalling } from "./install.js";
import { python } from "./kernel.js";
import { followLearners, people } from "./learner.js";
import { learnerMenu } from "./learner_menu.js";
import { showOffline, updateCopy } from "./offline.js";
import { Page } from "./page.js";
import { remindToDownload, showReminder, watchSaving } from "./saving.js";
import { settings } from "./settings.js";
import { listenToWorkers, onKept, onNews, root } from "./site.js";
import { replaceAddress, turnPages } from "./turning.js";

const menu = learnerMenu(async (request) => (await python()).askLearnerMenu(request));
let page, prepared, checked;

/** Widgets link to notebooks, and here each notebook is a page. */
function pointAtPage(event) {
  const link = event.target.closest?.("a[href]:not([download])");
  if (link?.origin !== location.origin) return;
  link.pathname = link.pathname.replace(/\.(ipynb|md)$/, ".html");
  // Looking up a word should not clear the tables in a lesson.
  const fromElsewhere = link.pathname !== location.pathname;
  if (link.pathname.endsWith("/glossary.html") && link.hash && fromElsewhere) link.target = "_blank";
}

/** ipywidgets gives a slider's handle no name for a screen reader. */
function nameSliders() {
  for (const handle of document.querySelectorAll("#page [role=slider]:not([aria-label])")) {
    const label = handle.closest(".widget-inline-hbox")?.querySelector(".widget-label");
    handle.setAttribute("aria-label", label?.textContent.trim() || "Slider");
  }
}

/** Once Python is up: notice downloads of progress, and fetch NumPy before the first hint. */
async function prepare(opened) {
  (await python()).session.iopubMessage.connect((_, { content }) => {
    if (content.data?.content?.download?.startsWith?.("domino-progress")) remindToDownload(false);
  });
  await opened;
  for (const path of settings.fetchLater) {
    await (await fetch(new URL(path, root), { priority: "low" })).blob();
  }
}

function open() {
  page = new Page();
  menu.show(people);
  document.querySelector(".bar").append(menu);
  showReminder();
  showOffline();
  showInstalling().catch(console.warn);
  const isFront = page.name === "index.html";
  // Nearly everyone who reads the front page goes on to a lesson or a table.
  if (isFront && !navigator.connection?.saveData) python().catch(console.warn);
  const opened = page.open().catch(console.warn);
  if (page.live) prepared ??= prepare(opened).catch(console.warn);
  if (isFront || !checked) checked = opened.then(updateCopy);
}

// These stay as the address changes, so they must not be relative to it.
for (const link of document.head.querySelectorAll("link[rel$=icon], link[rel=manifest]")) {
  link.href = link.href;
}
for (const type of ["click", "auxclick", "contextmenu"]) addEventListener(type, pointAtPage, true);
new MutationObserver(nameSliders).observe(document.body, { childList: true, subtree: true });
listenToWorkers();
watchSaving(document.querySelector(".status"));
onNews(({ address }) => address && replaceAddress(address));
onKept((key) => page.cells.find((cell) => cell.key === key)?.takeKeptText());
const reopen = turnPages({ leave: () => page.leave(), open });
followLearners((someoneElse) => {
  menu.show(people);
  showReminder();
  if (someoneElse && !page.changeLearner()) reopen();
});
open();
