// Runs before the whole JupyterLab in lab/, to fit it to this site.

import { followLearners, people } from "./learner.js";
import { vouchForServiceWorker } from "./offline.js";
import { watchSaving } from "./saving.js";
import { settings } from "./settings.js";
import { element, listenToWorkers, root } from "./site.js";

const [kernel] = Object.keys(settings.jupyter.litePluginSettings);
const config = {
  litePluginSettings: { [kernel]: { pyodideUrl: new URL("start.js", import.meta.url).href } },
  // Each learner has their own notebooks. The first has JupyterLite's usual storage.
  ...(people.working && { contentsStorageName: `Notebooks ${people.working} - ${root.pathname}` }),
};

// Stock servers do not know notebooks or Markdown, so the site has them as text files.
const { fetch } = window;
window.fetch = async (request, options) => {
  const { href } = new URL(request.url ?? request, location);
  if (href.endsWith("/jupyter-lite.ipynb")) {
    return new Response(JSON.stringify({ metadata: { "jupyter-lite": { "jupyter-config-data": config } } }));
  }
  const renamed = href.startsWith(`${root}files/`) && /\.(ipynb|md)$/.test(href);
  return fetch(renamed ? `${href}.txt` : request, options);
};

const bar = element("div", { id: "course-bar" });
const who = element("a", { href: new URL("index.html", root), title: "Change on the front page" });
function showWho() {
  const { name, label } = people.learners.find(({ id }) => id === people.working);
  who.textContent = name || people.learners.length > 1 ? `${label} is working` : "";
}
showWho();
bar.append(who);
document.head.append(element("link", { rel: "stylesheet", href: new URL("lab.css", import.meta.url) }));
document.documentElement.append(bar);

vouchForServiceWorker();
listenToWorkers();
watchSaving(bar);
followLearners(async (someoneElse) => {
  if (!someoneElse) return showWho();
  await window.jupyterapp?.commands.execute("docmanager:save-all").catch(console.warn);
  location.reload();
});
