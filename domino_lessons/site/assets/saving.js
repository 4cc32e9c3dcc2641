// What the reader is told about saving: that it has failed, or that there is progress which they
// have not downloaded. Also their typed code, which is kept apart from Python's files.

import { ownKey } from "./learner.js";
import { element, keep, onNews, recall } from "./site.js";

const RETRY = 3000;
const TO_DOWNLOAD = "progress-to-download";
const PROGRESS = /(^|\/)(answers|games|record)\//;

const warning = element("p", { id: "unsaved", role: "alert" });
const unkept = new Map(); // Typed code that the browser has refused so far.
let failure = null; // The name of the error that stops Python's files from being saved.
let retry;

function warn() {
  const why = failure === "QuotaExceededError" ? "its storage is full" : "it refuses its storage";
  const progress = `This browser cannot save your progress: ${why}. We keep trying. Before you
    close this tab, press “Download my progress” in My record.`;
  const code = `This browser cannot save the code that you type. We keep trying. Before you close
    this tab, press “Download this notebook”.`;
  const words = failure ? progress : unkept.size ? code : "";
  if (warning.textContent !== words) warning.textContent = words;
}

export const recallCode = (key) => (unkept.has(key) ? unkept.get(key) : recall(key));

export function keepCode(key, text) {
  unkept.set(key, text);
  flushCode();
}

function flushCode() {
  for (const [key, text] of unkept) if (keep(key, text)) unkept.delete(key);
  clearTimeout(retry);
  if (unkept.size) retry = setTimeout(flushCode, RETRY);
  warn();
}

export function showReminder() {
  const reminder = document.getElementById("reminder");
  if (reminder) reminder.hidden = recall(ownKey(TO_DOWNLOAD)) !== "yes";
}

export function remindToDownload(due) {
  keep(ownKey(TO_DOWNLOAD), due ? "yes" : "no");
  showReminder();
}

/** Follow Python's saves, and put any warning inside this element. */
export function watchSaving(place) {
  let askedToPersist = false;
  let atRisk = false;
  place.append(warning);
  onNews((news) => {
    // There may be progress from before anyone kept count.
    if (news.hasProgress && recall(ownKey(TO_DOWNLOAD)) === null) remindToDownload(true);
    if (!news.written) return;
    ({ failure } = news);
    atRisk = Boolean(failure && news.written.length);
    warn();
    if (!failure && news.written.some((path) => PROGRESS.test(path))) remindToDownload(true);
    if (askedToPersist || !news.written.length) return;
    askedToPersist = true;
    navigator.storage?.persist?.().catch(console.warn);
  });
  addEventListener("beforeunload", (event) => (atRisk || unkept.size) && event.preventDefault());
}
