// Shows the page that Python draws, and reports what was pressed. It knows no rules.

const CHUNK = 1_000_000; // Jupyter drops a connection on a message of over 10 MB.
const SHRUNK = 120; // A board that loses this many pixels may have slid off the top of the window.
const STOPS = "button:not([tabindex='-1']), input, summary, a";

const RESTARTED = "Python has restarted or stopped, so this is asleep. Run its cell to wake it.";
const CUT_OFF = "There is no connection to Python. If you stopped the course, start it again.";

const SMALLEST = { width: 780, height: 720 }; // Enough of a board to play on, before zooming.
const PICTURE = { width: 1920, height: 1440 };

/** Keep a board over the whole window for as long as its page shows the button that leaves. */
function projector(root) {
  const wayOut = () => root.querySelector("[data-projecting]");
  function fit() {
    const zoom = Math.min(innerWidth / SMALLEST.width, innerHeight / SMALLEST.height);
    root.style.setProperty("--zoom", Math.max(zoom, 1));
  }
  function update() {
    if (!wayOut()) return root.removeAttribute("popover");
    fit();
    root.popover = "manual";
    if (root.isConnected && !root.matches(":popover-open")) root.showPopover();
  }
  function onKey(event) {
    if (event.key === "Escape") wayOut()?.click();
  }
  // Leave without waiting for Python, which may have stopped.
  root.addEventListener("click", ({ target }) => {
    if (target === wayOut()) root.removeAttribute("popover");
  });
  const stop = new AbortController();
  addEventListener("resize", fit, { signal: stop.signal });
  addEventListener("keydown", onKey, { signal: stop.signal, capture: true });
  return { update, stop: () => stop.abort() };
}

/** Slides take a PNG everywhere, and Python draws only SVG. */
async function asPng(buffers) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob(buffers, { type: "image/svg+xml" }));
  await image.decode();
  const canvas = document.createElement("canvas");
  const scale = Math.min(PICTURE.width / image.width, PICTURE.height / image.height);
  canvas.width = image.width * scale;
  canvas.height = image.height * scale;
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

// If this module takes over two seconds to load, as it can on a busy machine, anywidget drops every
// message to the widget from then on. In that case, hand them straight to ipywidgets.
function surviveLateStart(proxy) {
  const model = proxy.set({}); // This gives the model itself.
  const probe = { content: { data: { method: "none" } } };
  model._handle_comm_msg?.(probe).catch(() => {
    const { _handle_comm_msg: direct } = Object.getPrototypeOf(model.constructor.prototype);
    model.comm.on_msg(direct.bind(model));
    model.comm.send({ method: "request_state" });
  });
}

/** Report why the kernel cannot answer, or "" when it can again. Gives a function to stop. */
function watchKernel(kernel, report) {
  if (!kernel?.statusChanged) return () => {};
  let gone = false;
  function look() {
    gone ||= kernel.isDisposed || /restarting|dead/.test(kernel.status);
    report(gone ? RESTARTED : kernel.connectionStatus === "connected" ? "" : CUT_OFF);
  }
  const signals = [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed];
  for (const signal of signals) signal.connect(look);
  return () => signals.forEach((signal) => signal.disconnect(look));
}

function initialize({ model }) {
  surviveLateStart(model);
  model.on("msg:custom", async (message, buffers) => {
    if (!message.download) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(message.svg ? await asPng(buffers) : new Blob(buffers));
    link.download = message.download;
    document.body.append(link); // VS Code follows only a link that is in the page.
    link.click();
    link.remove();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
}

function render({ model, el }) {
  el.innerHTML = `<div class="dl" role="group" data-lm-suppress-shortcuts="true">
    <p class="dl-asleep" hidden></p>
    <div class="dl-page"></div>
    <div class="dl-working" aria-hidden="true"></div>
    <div class="dl-spoken" role="status" aria-live="polite"></div></div>`;
  const root = el.firstElementChild;
  const [asleep, page, working, spoken] = root.children;
  const all = (selector) => [...page.querySelectorAll(selector)];
  const byKey = (key) => all("[data-key]").find((each) => each.dataset.key === key);
  const fields = () => Object.fromEntries(all("[data-field]").map((f) => [f.dataset.field, f.value]));
  const subject = () => page.querySelector("[data-subject]"); // Brought into view when it changes.
  let screen, timer, slow, inView;

  function announce(text) {
    if (spoken.textContent !== text) spoken.textContent = text;
  }

  function send(key) {
    if (!asleep.hidden) {
      asleep.scrollIntoView({ block: "nearest" });
      return announce(asleep.textContent);
    }
    root.classList.add("dl-busy");
    clearTimeout(slow);
    working.textContent = "Working…";
    slow = setTimeout(() => {
      announce(working.textContent);
      slow = setTimeout(() => {
        working.textContent = "No reply yet. If this goes on, run the cell again or reload.";
        announce(working.textContent);
      }, 20_000);
    }, 1000);
    model.send({ key, fields: fields(), stamp: screen.stamp });
  }

  const showing = projector(root);

  // When the learner changes, the boards of every other notebook and tab follow at once.
  const learners = new BroadcastChannel("domino-learner");
  learners.onmessage = () => screen.revisits && asleep.hidden && model.send({ revisit: true });

  function draw() {
    const first = !screen;
    const learner = screen?.learner;
    screen = model.get("_screen");
    if (learner && learner !== screen.learner) learners.postMessage("");
    if (!screen.html) return;
    const focused = page.contains(document.activeElement) ? document.activeElement : null;
    const place = all("button.dl-tile").indexOf(focused);
    const open = all("details[open] > summary").map((summary) => summary.dataset.key);
    const pressed = root.classList.contains("dl-busy");
    const height = root.offsetHeight;
    const about = subject()?.dataset.subject;
    page.innerHTML = screen.html;
    root.setAttribute("aria-label", screen.label);
    root.classList.remove("dl-busy");
    for (const key of open) byKey(key)?.parentElement.setAttribute("open", "");
    showing.update();
    aim(page.querySelector("[data-field]"));
    if (focused) refocus(focused.dataset.key, place);
    if (pressed && height - root.offsetHeight > SHRUNK) comeBack();
    if (pressed && subject()?.dataset.subject !== about) {
      subject()?.scrollIntoView({ block: "nearest" });
    }
    if (!first) announce(screen.spoken);
    clearTimeout(timer);
    clearTimeout(slow);
    if (screen.pause) timer = setTimeout(() => send("soon"), screen.pause);
  }

  // After a press at the foot of a long page, the short one that follows is above the window.
  function comeBack() {
    if (root.getBoundingClientRect().bottom < innerHeight) root.scrollIntoView({ block: "nearest" });
  }

  function refocus(key, place) {
    const tiles = all("button.dl-tile");
    const next =
      page.querySelector("[data-urgent]") ??
      byKey(key) ??
      tiles[Math.min(place, tiles.length - 1)] ??
      page.querySelector("[data-field]:not(.dl-optional *)") ??
      page.querySelector("[data-primary]:not([aria-disabled])") ??
      tiles[0] ??
      page.querySelector(STOPS);
    next?.focus({ preventScroll: true });
  }

  // The keypad types into the field that was last touched.
  function aim(field) {
    for (const each of all("[data-field]")) each.classList.toggle("dl-aimed", each === field);
  }

  function type(key) {
    const field = page.querySelector(".dl-aimed");
    const stale = field.dataset.typed === undefined; // the first key replaces an old answer
    if (key === "⌫") field.value = field.value.slice(0, -1);
    else field.value = (stale ? "" : field.value) + key;
    edited(field);
    announce(field.value);
  }

  // A verdict is on show only while the fields hold the answer that earned it.
  function edited(field) {
    field.dataset.typed = "";
    const changed = all("[data-field]").some((each) => each.value !== each.defaultValue);
    for (const each of all(".dl-judged")) each.hidden = changed;
    for (const each of all(".dl-unjudged")) each.hidden = !changed;
    announce("");
    // At once, since a page that is being closed or reloaded has no time to send anything.
    if (asleep.hidden) model.send({ typed: screen.serial, fields: fields() });
  }

  // navigator.clipboard needs https, which a school's own server may not have.
  function copy(button) {
    getSelection().selectAllChildren(button.closest(".dl-copyable, details").querySelector("pre"));
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
    announce(button.textContent);
  }

  function upload(button) {
    const input = document.createElement("input");
    input.type = "file";
    input.accept = button.dataset.upload;
    input.multiple = "many" in button.dataset;
    input.addEventListener("change", async () => {
      const files = [...input.files];
      if (files.reduce((sum, file) => sum + file.size, 0) > screen.largest) {
        const note = document.createElement("p");
        note.className = "dl-message dl-wrong";
        note.textContent = `That is too large: the limit is ${screen.largest / 1e6} MB.`;
        page.append(note);
        return announce(note.textContent);
      }
      root.classList.add("dl-busy");
      for (const [index, file] of files.entries()) {
        const twin = files.findIndex((other) => other.name === file.name) < index;
        const name = twin ? `${index}/${file.name}` : file.name;
        for (let at = 0; at === 0 || at < file.size; at += CHUNK) {
          model.send({ file: name }, undefined, [await file.slice(at, at + CHUNK).arrayBuffer()]);
        }
      }
      if (files.length) send(button.dataset.key);
    });
    input.click();
  }

  // Jupyter opens links in Markdown inside the application. This asks it to do the same here.
  async function follow(link, event) {
    const { resolver, linkHandler } = model.widget_manager?.rendermime ?? {};
    if (!resolver || !linkHandler) return;
    event.preventDefault();
    const [file, anchor] = link.getAttribute("href").split("#");
    const proxy = document.createElement("a");
    linkHandler.handleLink(proxy, await resolver.resolveUrl(file), anchor && `#${anchor}`);
    proxy.addEventListener("click", (click) => click.preventDefault());
    document.body.append(proxy);
    proxy.click();
    proxy.remove();
  }

  page.addEventListener("click", (event) => {
    const target = event.target.closest("button, a[data-course]");
    if (!target || target.hasAttribute("aria-disabled")) return;
    if ("course" in target.dataset) follow(target, event);
    else if (target.dataset.type) type(target.dataset.type);
    else if ("copy" in target.dataset) copy(target);
    // The second click of a double click could land on whatever has moved under the pointer.
    else if (event.detail > 1 && !("repeat" in target.dataset)) return;
    else if ("upload" in target.dataset) upload(target);
    else send(target.dataset.key);
  });

  page.addEventListener("focusin", ({ target }) => target.dataset.field && aim(target));
  page.addEventListener("input", ({ target }) => edited(target));

  page.addEventListener("keydown", (event) => {
    event.stopPropagation(); // or JupyterLab reads "b" as "insert a cell"
    const { key, target } = event;
    if (event.repeat && key === "Enter") return event.preventDefault();
    if (target.matches("input")) {
      if (key === "Enter" && target.dataset.enter) send(target.dataset.enter);
      return;
    }
    const row = [...target.parentElement.querySelectorAll(":scope > button")];
    const here = row.indexOf(target);
    const moves = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: -1 };
    if (here >= 0 && key in moves) {
      event.preventDefault();
      row.at(moves[key] % row.length).focus();
    }
  });

  // Another notebook may have saved something while this one was out of sight.
  function revisit() {
    if (screen.revisits && inView && asleep.hidden) model.send({ revisit: true });
  }
  const sight = new IntersectionObserver((entries) => {
    inView = entries.at(-1).isIntersecting;
    revisit();
  });
  sight.observe(root);
  root.addEventListener("mouseenter", revisit);
  window.addEventListener("focus", revisit);

  const unwatch = watchKernel(model.widget_manager?.kernel, (why) => {
    if (why === asleep.textContent) return;
    asleep.textContent = why;
    asleep.hidden = !why;
    root.classList.remove("dl-busy");
    clearTimeout(slow);
    if (!why && screen.pause) send("soon");
  });

  model.on("change:_screen", draw);
  draw();
  return () => {
    unwatch();
    sight.disconnect();
    learners.close();
    window.removeEventListener("focus", revisit);
    clearTimeout(timer);
    clearTimeout(slow);
    model.off("change:_screen", draw);
    showing.stop();
  };
}

export default { initialize, render };
