// Serves the site from its offline copy, if assets/offline.js has made one. The build adds
// JupyterLite's own worker below this, and that gets the requests which are not for files.
(() => {
  const root = new URL("./", location).href;
  const PREFIX = `domino-lessons ${new URL(root).pathname} `;
  // A tab that is open when a new edition arrives still needs its own scripts and Python.
  const PROGRAMS = /^(assets|python|build|extensions)\//;

  let editions; // A promise of the names of the whole editions' caches, newest first.
  let none = false; // Whether that is known to be empty.

  const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

  function lookAgain() {
    async function look() {
      const whole = [];
      for (const cacheName of await ourCaches()) {
        if (await caches.match(`${root}edition.json`, { cacheName })) whole.unshift(cacheName);
      }
      none = !whole.length;
      return whole;
    }
    none = false;
    editions = look().catch(() => []);
  }

  async function respond(request, path) {
    const whole = await editions;
    const address = root + path.replace(/(^|\/)$/, "$1index.html");
    for (const cacheName of PROGRAMS.test(path) ? whole : whole.slice(0, 1)) {
      const reply = await caches.match(address, { cacheName });
      if (reply) return reply;
    }
    return fetch(request);
  }

  /** Delete the editions before the newest, unless another tab may be running one. */
  async function tidy({ clientId, resultingClientId }) {
    const [newest] = await editions;
    if (!newest) return;
    const tabs = await clients.matchAll();
    if (tabs.filter(({ id }) => id !== clientId && id !== resultingClientId).length) return;
    const names = await ourCaches();
    for (const name of names.slice(0, Math.max(0, names.indexOf(newest)))) await caches.delete(name);
  }

  addEventListener("fetch", (event) => {
    const { request } = event;
    const url = new URL(request.url);
    if (request.method !== "GET" || !url.href.startsWith(root)) return;
    if (url.pathname.endsWith("/service-worker-heartbeat")) return;
    event.stopImmediatePropagation();
    if (request.mode === "navigate" || !editions) lookAgain();
    if (none || url.searchParams.has("edition")) return;
    event.respondWith(respond(request, (url.origin + url.pathname).slice(root.length)));
    if (request.mode === "navigate") event.waitUntil(tidy(event));
  });

  addEventListener("message", (event) => {
    if (event.data === "claim") event.waitUntil(clients.claim());
    if (event.data === "editions") lookAgain();
  });
})();
