// A copy of the whole site in the browser's cache, from which service-worker.js serves it.
// Each edition has a cache of its own. Its list goes in last, and until then it is not used.

import { settings } from "./settings.js";
import { pause, root } from "./site.js";

const PREFIX = `domino-lessons ${root.pathname} `;
const LIST = new URL("edition.json", root);
const WORKER = new URL("service-worker.js?enableCache=false", root); // As JupyterLite spells it.
const AT_ONCE = 6;

const NEEDS_HTTPS = `A browser keeps a site for offline use only if its address begins with https,
  and this one does not. Your progress is saved all the same.`;
const NOT_ALLOWED = `This browser does not let the site keep a copy for offline use. A private
  window is the usual reason.`;
const CUT_OFF = "The connection was lost. Try again: what has arrived is kept.";
const FULL = "There is not enough room on this device. Free some space, and try again.";
const READY = "The whole course is on this device, and works with no network.";
const NEW_EDITION = "A new edition has arrived, and the next page that you open will be from it.";

let state = { words: "" };
let busy = false;
let registering;

/** Whether a service worker has charge of this page. JupyterLite's own files need one too. */
export const hasServiceWorker = () => (registering ??= register().catch(() => false));

/** JupyterLite would throw out a service worker that it has not met, and the offline copy with it. */
export function vouchForServiceWorker() {
  try {
    localStorage.setItem(`${WORKER}-version`, settings.jupyter.appVersion);
  } catch (error) {
    console.warn(error);
  }
}

async function register() {
  const { serviceWorker } = navigator;
  vouchForServiceWorker();
  const claimed = new Promise((resolve) => (serviceWorker.oncontrollerchange = resolve));
  const { active } = await serviceWorker.register(WORKER);
  if (!serviceWorker.controller) {
    active?.postMessage("claim"); // A forced reload goes round the worker.
    await Promise.race([claimed, pause(30_000)]);
  }
  return Boolean(serviceWorker.controller);
}

/** The site's caches, oldest first, each with its edition's list if it is whole. */
async function copies() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const listOf = async (cacheName) => (await caches.match(LIST, { cacheName }))?.json();
  return Promise.all(names.map(async (name) => ({ name, list: await listOf(name) })));
}

async function fromServer(path, edition) {
  const address = new URL(`${encodeURI(path)}?edition=${edition}`, root);
  const reply = await fetch(address, { cache: "no-store" }).catch(() => {
    throw new Error(CUT_OFF);
  });
  if (!reply.ok) throw new Error(`The server did not give ${path} (error ${reply.status}).`);
  return reply;
}

/** A reply made fit for the cache, if it is the file that the list describes. */
async function verified(reply, digest) {
  if (!reply) return null;
  const body = await reply.arrayBuffer().catch(() => {
    throw new Error(CUT_OFF);
  });
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  const found = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const headers = { "Content-Type": reply.headers.get("Content-Type") ?? "" };
  return found.startsWith(digest) ? new Response(body, { headers }) : null;
}

/** Fetch the published edition, unless it is the one in use. Gives whether it was new. */
async function fetchEdition() {
  const list = await (await fromServer("edition.json", Date.now())).json();
  const earlier = await copies();
  const name = PREFIX + list.edition;
  if (earlier.findLast((copy) => copy.list)?.name === name) return false;
  // The newest whole cache is the one that is served, so this one must be the last.
  if (earlier.at(-1)?.name !== name) await caches.delete(name);
  const cache = await caches.open(name);

  const files = Object.entries(list.files);
  const total = files.reduce((sum, [, { size }]) => sum + size, 0);
  let arrived = 0;
  async function fetchFile(path, { digest, size }) {
    const address = new URL(encodeURI(path), root);
    if (!(await cache.match(address))) {
      const cacheName = earlier.find(({ list }) => list?.files[path]?.digest === digest)?.name;
      const reply =
        (cacheName && (await caches.match(address, { cacheName }))) ||
        (await verified(await fromServer(path, list.edition), digest));
      if (!reply) throw new Error(`The site is being changed (${path}). Try again in a while.`);
      await cache.put(address, reply);
    }
    arrived += size;
    const [some, all] = [arrived, total].map((bytes) => Math.round(bytes / 1e6));
    report({ words: "Fetching the course.", amount: `${some} of ${all} MB`, part: arrived / total });
  }
  async function work() {
    try {
      while (files.length) await fetchFile(...files.pop());
    } finally {
      files.length = 0; // After one failure, the others stop too.
    }
  }
  const ends = await Promise.allSettled(Array.from({ length: AT_ONCE }, work));
  for (const { reason } of ends) if (reason) throw reason;
  await cache.put(LIST, new Response(JSON.stringify(list)));
  navigator.serviceWorker.controller?.postMessage("editions");
  return true;
}

async function keepCopy({ asked }) {
  if (busy || !isSecureContext) return;
  busy = true;
  let whole = false;
  try {
    whole = Boolean(window.caches) && (await copies()).some(({ list }) => list);
    if (!whole && !asked) return;
    report(whole ? { words: READY, whole } : { words: "Fetching the course.", part: 0 });
    if (!(await hasServiceWorker())) throw new Error(NOT_ALLOWED);
    if (asked) navigator.storage?.persist?.().catch(console.warn);
    const fetched = await navigator.locks.request(PREFIX, fetchEdition);
    // The worker of an earlier release would know nothing of the copy.
    if (fetched) await (await navigator.serviceWorker.ready).update().catch(console.warn);
    report({ words: whole && fetched ? `${READY} ${NEW_EDITION}` : READY, whole: true });
  } catch (error) {
    const why = { QuotaExceededError: FULL, SecurityError: NOT_ALLOWED }[error.name] ?? error.message;
    if (!whole) report({ words: asked ? why : "" });
    else report({ words: why === CUT_OFF ? READY : `${READY} A new edition waits. ${why}`, whole });
  } finally {
    busy = false;
  }
}

/** If there is a copy, bring it up to date. */
export const updateCopy = () => keepCopy({ asked: false });

async function removeCopy() {
  for (const { name } of await copies()) await caches.delete(name);
  navigator.serviceWorker.controller?.postMessage("editions");
  report({ words: "The copy has been removed. Your progress is kept." });
}

function report(latest) {
  state = latest;
  showOffline();
}

/** Fill in the front page's part. */
export function showOffline() {
  const part = (name) => document.getElementById(`offline-${name}`);
  if (!part("words")) return;
  const words = isSecureContext ? state.words : NEEDS_HTTPS;
  if (part("words").textContent !== words) part("words").textContent = words;
  part("amount").textContent = state.amount ?? "";
  Object.assign(part("progress"), { hidden: !("part" in state), value: state.part ?? 0 });
  Object.assign(part("remove"), { hidden: !state.whole, onclick: removeCopy });
  part("keep").onclick = () => keepCopy({ asked: true });
}
