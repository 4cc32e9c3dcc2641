// Installing the site as an app. Safari gives the app a storage of its own, which starts empty,
// so everything that this browser keeps can be carried across in one file.

import { python } from "./kernel.js";
import { download, element, keep, keys, recall } from "./site.js";
import { exchange, fromBase64, toBase64 } from "./store.js";

const FORMAT = "domino-lessons-browser";
const VERSION = 1;
const FILE = "domino-lessons-to-carry.json";
const LARGEST = 200e6;
const WRONG_FILE = `Choose the file called ${FILE}, as Safari saved it. For a file from “Download my
  progress”, press “Restore progress” in My record.`;

const installed = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
// Every browser on an iPad or an iPhone is Safari underneath.
const isSafari = /Safari|iPad|iPhone/.test(navigator.userAgent) && !/Chrom|Android/.test(navigator.userAgent);
const part = (name) => document.getElementById(`install-${name}`);
const storedFiles = async () => (await exchange(0)).filter(({ data }) => data);

document.body.classList.toggle("safari", isSafari && !installed);

let offer;
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer = event;
  showInstalling();
});

async function pack() {
  await python().catch(console.warn); // Its start brings in what an earlier release stored.
  const files = (await storedFiles()).map(({ path, data }) => [path, toBase64(data)]);
  const texts = keys().map((key) => [key, recall(key)]);
  download(FILE, JSON.stringify({ format: FORMAT, version: VERSION, files, texts }));
}

async function read(file) {
  try {
    const { format, version, files, texts } = file.size <= LARGEST && JSON.parse(await file.text());
    if (format !== FORMAT || version !== VERSION) return null;
    return [new Map(files.map(([path, text]) => [path, fromBase64(text)])), new Map(texts)];
  } catch {
    return null;
  }
}

async function unpack(file) {
  const [files, texts] = (await read(file)) ?? [];
  if (!files) return WRONG_FILE;
  await exchange(0, files);
  for (const [key, text] of texts) {
    if (recall(key) === null && !keep(key, text)) throw new Error("Its storage is full.");
  }
  await (await python()).turnTo("notebooks"); // So that it says who is working.
  part("unpack").hidden = true;
  return "Your progress and your code are here now.";
}

function chooseFile() {
  const input = element("input", { type: "file", accept: ".json" });
  input.onchange = async () => {
    const failed = (error) => `The app could not keep that. ${error.message}`;
    part("words").textContent = await unpack(input.files[0]).catch(failed);
  };
  input.click();
}

/** Fill in the front page's part. */
export async function showInstalling() {
  if (!part("app")) return;
  part("pack").onclick = pack;
  part("unpack").onclick = chooseFile;
  Object.assign(part("app"), { hidden: !offer, onclick: () => offer.prompt() });
  const empty = part("empty");
  if (installed && isSafari) empty.hidden = (await storedFiles()).length > 0;
}
