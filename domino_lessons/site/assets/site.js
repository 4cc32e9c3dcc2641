// What all the scripts share.

export const root = new URL("../../", import.meta.url);

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// The browser's storage may be forbidden or full, and the pages work without it.
const stored = (key) => `domino-lessons:1:${root.pathname}${key}`;

export function recall(key) {
  try {
    return localStorage.getItem(stored(key));
  } catch {
    return null;
  }
}

/** Every key that has something kept under it. */
export function keys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(stored("")));
    return ours.map((key) => key.slice(stored("").length));
  } catch {
    return [];
  }
}

/** Keep a text, or forget it if it is null. Gives whether that worked. */
export function keep(key, text) {
  try {
    if (text === null) localStorage.removeItem(stored(key));
    else localStorage.setItem(stored(key), text);
    return true;
  } catch {
    return false;
  }
}

/** Hear what Python's worker tells the page: see start.js. */
export const onNews = (listener) => news.addEventListener("news", ({ detail }) => listener(detail));
const news = new EventTarget();

/** Listen to every worker that Jupyter starts from now on. */
export function listenToWorkers() {
  window.Worker = class extends Worker {
    constructor(...options) {
      super(...options);
      this.addEventListener("message", ({ data }) => {
        const detail = data?.dominoLessons;
        if (detail) news.dispatchEvent(new CustomEvent("news", { detail }));
      });
    }
  };
}

/** Hear of each key whose text another tab changes. */
export function onKept(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(stored(""))) listener(key.slice(stored("").length));
  });
}

export function download(name, text) {
  element("a", { href: URL.createObjectURL(new Blob([text])), download: name }).click();
}
