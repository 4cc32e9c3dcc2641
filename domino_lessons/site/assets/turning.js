// Follow links, Back and Forward by swapping the page's contents, so that Python stays alive.
// Every address is still a whole page, and anything unexpected is left to the browser.

import { root } from "./site.js";

const SWAPPED = ["header.bar", "#page", "footer.foot"];
const script = (page) => page.querySelector("script[type=module]")?.getAttribute("src");
const build = (page) => script(page)?.replace(/^[./]*/, "");

const blocks = () => [...document.querySelectorAll("#page > :not(article), article > *")];
const withoutFragment = (address) => address.split("#")[0];

let showing = location.href;
let latest = 0;
let holding;

function anchor(address) {
  const fragment = new URL(address).hash.slice(1);
  try {
    return document.getElementById(decodeURIComponent(fragment));
  } catch {
    return null;
  }
}

/** What a fragment tells the page's widgets. One that names a heading tells them nothing. */
const given = (address) => (anchor(address) ? "" : new URL(address).hash);

/** Note the reader's place as a block of the page, since live widgets change every height. */
function notePlace() {
  if (showing !== location.href) return;
  const tops = blocks().map((each) => (each.offsetHeight ? each.getBoundingClientRect().top : NaN));
  const next = tops.findIndex((top) => top >= 0);
  const block = next >= 0 ? next : tops.findLastIndex((top) => top < 0);
  const place = scrollY ? { block, top: tops[block] } : null;
  history.replaceState({ place }, "");
}

function goToPlace() {
  holding?.abort();
  const place = history.state?.place;
  const block = blocks()[place?.block];
  const heading = !history.state && anchor(location.href);
  if (block) hold(() => scrollBy(0, block.getBoundingClientRect().top - place.top));
  else if (heading) hold(() => heading.scrollIntoView());
  else scrollTo(0, 0);
}

/** Scroll to a place, and again as pictures and widgets arrive, until the reader takes over. */
function hold(scroll) {
  const height = () => document.documentElement.scrollHeight;
  const release = () => holding.abort();
  let last;
  function again() {
    scroll();
    last = { height: height(), scrollY };
  }
  function onScroll() {
    if (height() === last.height && scrollY !== last.scrollY) release();
  }
  again();
  const { signal } = (holding = new AbortController());
  const growth = new ResizeObserver(again);
  growth.observe(document.getElementById("page"));
  signal.addEventListener("abort", () => growth.disconnect());
  addEventListener("scroll", onScroll, { signal });
  for (const type of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(type, release, { signal, capture: true });
  }
}

/** Have the keyboard and a screen reader start from the new page's heading. */
function moveFocus() {
  const target = anchor(location.href)?.closest("h1, h2, h3, h4, section");
  const start = target ?? document.querySelector("h1") ?? document.getElementById("page");
  start.tabIndex = -1;
  start.focus({ preventScroll: true });
}

/** The page at an address, if it is one of this build's. */
async function fetchPage(address) {
  try {
    const reply = await fetch(address, { cache: "no-cache" });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    return reply.ok && build(page) === build(document) ? page : null;
  } catch {
    return null;
  }
}

/** Change the values in the address without opening the page again, unless the reader has left. */
export function replaceAddress({ from, to }) {
  if (location.href !== from || showing !== from) return;
  history.replaceState(history.state, "", to);
  showing = location.href;
}

/**
 * Take over the site's links. `leave` is called before each swap, and `open` after it.
 * Gives a function that opens the present page afresh.
 */
export function turnPages({ leave, open }) {
  async function turn(address, { followed }) {
    const mine = ++latest;
    const page = await fetchPage(address);
    if (mine !== latest) return;
    if (!page) return followed ? location.assign(address) : location.reload();
    if (followed) {
      notePlace();
      if (address === location.href) history.replaceState(null, "");
      else history.pushState(null, "", address);
    }
    leave();
    showing = location.href;
    document.querySelector("title").text = page.title;
    for (const part of SWAPPED) document.querySelector(part).replaceWith(page.querySelector(part));
    document.documentElement.className = page.documentElement.className;
    goToPlace();
    moveFocus();
    open();
  }

  addEventListener("click", (event) => {
    const link = event.target.closest?.("a[href]:not([download], [target])");
    const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!link?.href.startsWith?.(root.href) || !plain || event.defaultPrevented) return;
    if (link.href.startsWith(`${root}lab/`) || !/(\.html|\/)$/.test(link.pathname)) return;
    if (link.hash && withoutFragment(link.href) === withoutFragment(location.href)) {
      notePlace();
      return;
    }
    event.preventDefault();
    turn(link.href, { followed: true });
  });

  addEventListener("popstate", () => {
    const samePage = withoutFragment(location.href) === withoutFragment(showing);
    if (samePage && given(location.href) === given(showing)) {
      latest++;
      showing = location.href;
      goToPlace();
    } else {
      turn(location.href, { followed: false });
    }
  });

  let settling;
  addEventListener("scroll", () => {
    clearTimeout(settling);
    settling = setTimeout(notePlace, 150);
  });
  history.scrollRestoration = "manual";
  if (history.state || anchor(location.href)) goToPlace();
  return () => {
    notePlace();
    return turn(location.href, { followed: false });
  };
}
