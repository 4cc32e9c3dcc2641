// A JupyterLab extension that auto-runs the course's own cells, so that their tiles can be clicked,
// saves promptly, keeps tabs and kernels few, and gives each learner their own notebooks.
// server_extension.py is its other half. It imports nothing, so it needs no build step: the last
// lines are all that JupyterLab asks for.
(() => {
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const { course = [], solutions = [] } = JSON.parse(config.dominoLessonsCells ?? "{}");
  const HERE = document.currentScript.src;
  const VIEW = "application/vnd.jupyter.widget-view+json";
  const CHANGED = "This cell was changed or added. To run it, click it and press Shift+Enter.";
  const CHANGED_TOO = "This cell was changed, and needs a changed one above it. Run that one first.";
  const WAITING = "This cell needs a changed one above it. Run that one, and this will follow.";

  // A tab's label is the file's name, and changing it would rename the file.
  const STYLE = `
    [data-course-folder="notebooks"] .lm-TabBar-tabLabel::before { content: "Lesson "; }
    [data-course-folder="exercises"] .lm-TabBar-tabLabel::before { content: "Exercises "; }
    [data-course-folder="solutions"] .lm-TabBar-tabLabel::before { content: "Solutions "; }
    [data-course-folder] .lm-TabBar-tabLabel::before { font-weight: 700; }
    .jp-Cell[data-course-note]::after {
      content: attr(data-course-note);
      display: block;
      margin: 4px 0 0 calc(var(--jp-cell-prompt-width) + var(--jp-cell-collapser-width));
      color: var(--jp-ui-font-color1);
      font: italic var(--jp-ui-font-size1) var(--jp-ui-font-family);
    }
    #domino-learner {
      margin: 2px 8px 2px auto;
      max-width: 12em;
      border: 1px solid var(--jp-border-color1);
      background: var(--jp-layout-color1);
      color: var(--jp-ui-font-color1);
      font: 600 var(--jp-ui-font-size1) var(--jp-ui-font-family);
    }
    #domino-learner:empty { display: none; }
    .widget-interact .widget-inline-hbox .widget-label { width: auto; min-width: 80px; }
    .widget-interact .widget-slider .noUi-handle { background: var(--jp-brand-color1); }`;

  const tabs = new Set();
  let movingTo; // The number of the lesson to which the learner has just followed a link.

  const sourceOf = (cell) => cell.model.sharedModel.getSource().trim();
  const hasView = (cell) => cell.model.outputs.toJSON().some(({ data }) => data?.[VIEW]);

  /** One open notebook. */
  class Tab {
    stale = true; // Whether there may be cells of the course that its kernel should now be given.
    round = null; // The latest round of auto-running, with the `cell` that it has reached.
    // The ids of the cells that this kernel has been asked to run, that it has run with no error,
    // and that wait for the learner.
    asked = new Set();
    succeeded = new Set();
    waiting = new Set();

    constructor(panel, files) {
      this.panel = panel;
      this.files = files;
      this.session = panel.sessionContext;
      this.deferKernel();
      this.name();
      panel.context.pathChanged.connect(() => this.name());
      this.session.kernelChanged.connect(() => this.listen());
      this.session.statusChanged.connect((_, status) => {
        if (status.endsWith("restarting")) this.forget();
        if (status === "idle") this.autoRun();
      });
      panel.disposed.connect(() => tabs.delete(this));
    }

    name() {
      const { title, context } = this.panel;
      const found = context.path.match(/(?:^|\/)(notebooks|exercises|solutions)\/(\d\d)_[^/]*$/);
      [, this.folder, this.lesson] = found ?? [];
      this.course = context.path.match(/^(.*?)\/?(notebooks|exercises|solutions)\/[^/]*$/)?.[1];
      title.dataset = { ...title.dataset, "course-folder": this.folder ?? "" };
    }

    /** Start no kernel until the tab is looked at. */
    deferKernel() {
      const { session } = this;
      const seen = new Promise((resolve) => (this.see = resolve));
      // Opening with no kernel and adding one later would leave ipywidgets without a manager.
      const initialize = session.initialize.bind(session);
      session.initialize = async () => {
        await session.sessionManager.ready;
        const running = [...session.sessionManager.running()];
        if (!running.some(({ path }) => path === session.path)) await seen;
        this.started = true;
        return initialize();
      };
    }

    async shown() {
      if (this.lesson && this.lesson === movingTo) {
        movingTo = undefined;
        for (const tab of tabs) if (tab.lesson !== this.lesson) tab.leave().catch(console.warn);
      }
      this.see();
      menuCourse = this.course ?? menuCourse;
      await this.panel.context.ready;
      followLearner();
      await this.session.ready;
      this.autoRun();
    }

    /** Close a lesson that has been left behind. Lesson 00 stays, since it has the map. */
    async leave() {
      const { panel, session } = this;
      if (!this.lesson || (this.folder === "notebooks" && this.lesson === "00")) return;
      if (this.started) await session.ready; // A kernel that is still starting cannot be stopped.
      const working = panel.content.widgets.some(
        (cell) => cell.model.executionState === "running" && cell !== this.round?.cell,
      );
      if (panel.isVisible || working) return;
      await session.shutdown();
      try {
        await saveAndHold(panel.context);
        panel.dispose();
      } finally {
        held.delete(panel.context);
      }
    }

    forget() {
      this.stale = true;
      this.round = null;
      for (const ids of [this.asked, this.succeeded, this.waiting]) ids.clear();
    }

    get codeCells() {
      return this.panel.content.widgets.filter(({ model }) => model.type === "code");
    }

    listen() {
      this.forget();
      const requests = new Map();
      this.session.session?.kernel?.anyMessage.connect((_, { msg }) => {
        const { header, parent_header, metadata, content } = msg;
        if (header.msg_type === "execute_request") {
          requests.set(header.msg_id, metadata.cellId);
          this.asked.add(metadata.cellId);
          const cell = this.codeCells.find(({ model }) => model.id === metadata.cellId);
          delete cell?.node.dataset.courseNote;
        } else if (header.msg_type === "execute_reply") {
          this.finished(requests.get(parent_header.msg_id), content.status === "ok");
          requests.delete(parent_header.msg_id);
        }
      });
    }

    /** Once the learner has run a cell that waited, those that need it can follow. */
    finished(id, ok) {
      if (ok) this.succeeded.add(id);
      if (!this.waiting.has(id)) return;
      if (ok) {
        this.waiting.delete(id);
        this.stale = true;
        this.autoRun();
      } else {
        this.asked.delete(id); // It may have been tried too soon.
      }
    }

    async autoRun() {
      const kernel = this.session.session?.kernel;
      if (!this.stale || !this.panel.isVisible || !this.session.isReady) return;
      if (!kernel || /restarting|dead/.test(kernel.status)) return;
      this.stale = false;
      this.round = {};
      await this.runCourseCells(kernel, this.round).catch(console.warn);
    }

    async runCourseCells(kernel, round) {
      const known = this.folder === "solutions" ? solutions : course;
      const file = this.panel.context.path.split("/").slice(-2).join("/");
      const copiesOf = (cell) => known.filter(({ source }) => source === sourceOf(cell));
      const originalOf = (cell) => known.find(({ place }) => place === `${file}#${cell.model.id}`);
      const cells = this.codeCells.filter(sourceOf);
      if (!cells.some((cell) => copiesOf(cell).length)) return;

      const { comms } = (await kernel.requestCommInfo({ target_name: "jupyter.widget" })).content;
      const unasked = (cell) => !cell.isDisposed && !this.asked.has(cell.model.id);
      const fresh = cells.filter((cell) => unasked(cell) && !this.waiting.has(cell.model.id));
      const plain = fresh.filter((cell) => !hasView(cell));
      const live = fresh.filter((cell) => keepLiveViews(cell, comms));
      // After a reload, or in a second browser tab, the kernel has been as far as the last live cell.
      const done = plain.filter((cell) => cells.indexOf(cell) < cells.indexOf(live.at(-1)));

      const accountedFor = new Set(cells.flatMap((cell) => [...copiesOf(cell), originalOf(cell)]));
      const ran = new Set(); // The text of each course cell that has run, as it is or as changed.
      const changedAbove = [];
      const hasRun = (cell) => this.succeeded.has(cell.model.id) || live.includes(cell);
      // A course cell that is nowhere to be found may have been replaced by any changed one.
      const isMet = (need) =>
        ran.has(need.source) ||
        (!accountedFor.has(need) && changedAbove.length > 0 && changedAbove.every(hasRun));
      const isReady = ({ needs }) => needs.every((at) => isMet(known[at]));

      // "Run All Cells" would scroll to the end. One at a time also lets clicks in between.
      for (const cell of cells) {
        if (round !== this.round || this.panel.isDisposed) return;
        if (cell.isDisposed) continue;
        const copies = copiesOf(cell);
        const ready = copies.find(isReady);
        const plan = ready ?? copies[0] ?? originalOf(cell);
        if (!copies.length) changedAbove.push(cell);
        if (plan && (ready || hasRun(cell))) ran.add(plan.source);
        if (!unasked(cell) || live.includes(cell) || (ready && done.includes(cell))) continue;
        if (plan?.imports.length) {
          const code = plan.imports.join("\n");
          kernel.requestExecute({ code, silent: true, stop_on_error: false });
        }
        if (ready) {
          this.waiting.delete(cell.model.id);
          round.cell = cell;
          // This is cancelled if the learner runs the same cell meanwhile.
          await cell.constructor.execute(cell, this.session).catch(() => {});
        } else {
          this.waiting.add(cell.model.id);
          const changed = !plan || isReady(plan) ? CHANGED : CHANGED_TOO;
          cell.node.dataset.courseNote = copies.length ? WAITING : changed;
        }
      }
    }

    /** After a change of learner, show their notebook, in a new kernel, if the file was swapped. */
    async showNotebookOf(owner) {
      if (owner === this.owner) return;
      const { context } = this.panel;
      const file = await this.files.get(context.path, { content: false });
      this.owner = owner;
      if (file.last_modified === context.contentsModel.last_modified) return;
      this.round = null;
      await context.revert();
      if (!this.started) return;
      await this.session.ready;
      await this.session.restartKernel();
    }
  }

  let menu; // It shows who is working in the copy of the course that was last looked at.
  let menuCourse;
  let following = Promise.resolve();

  /** When another learner takes over, have the server swap the edited notebooks, and show them. */
  function followLearner() {
    async function follow(course) {
      const open = [...tabs].filter((tab) => tab.course === course && tab.panel.context.isReady);
      let { owner, people } = await askServer(course, {});
      for (const tab of open) tab.owner ??= owner;
      const swapping = owner !== null && owner !== people.working;
      try {
        if (swapping) {
          await Promise.all(open.map(({ panel }) => saveAndHold(panel.context)));
          ({ owner, people } = await askServer(course, { handOver: true }));
        }
        if (course === menuCourse) (await menu).show(people);
        await Promise.all(open.map((tab) => tab.showNotebookOf(owner)));
      } finally {
        if (swapping) for (const { panel } of open) held.delete(panel.context);
      }
    }
    for (const course of new Set([...tabs].map((tab) => tab.course))) {
      if (course !== undefined) following = following.then(() => follow(course)).catch(console.warn);
    }
  }

  async function askServer(course, request) {
    const xsrf = document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "";
    const headers = { Authorization: `token ${config.token}`, "X-XSRFToken": xsrf };
    const address = `${config.baseUrl}domino-lessons/learners/${encodeURIComponent(course)}`;
    const reply = await fetch(address, { method: "POST", headers, body: JSON.stringify(request) });
    if (!reply.ok) throw new Error(`Jupyter said: ${reply.statusText}.`);
    return reply.json();
  }

  /** Put the menu in the top bar. */
  async function addMenu(shell) {
    const { learnerMenu, learnerChanges } = await import(new URL("learner_menu.js", HERE));
    learnerChanges.onmessage = followLearner;
    const node = learnerMenu((request) => askServer(menuCourse, request).finally(followLearner));
    let Widget = shell.constructor; // Lumino's Widget is at the root of every widget's classes.
    while (Object.getPrototypeOf(Widget).prototype) Widget = Object.getPrototypeOf(Widget);
    const widget = Object.assign(new Widget({ node }), { id: "domino-learner" });
    shell.add(widget, "top", { rank: 1000 });
    return node;
  }

  /** Show its picture in place of each widget that the kernel lacks. Say whether any is left. */
  function keepLiveViews(cell, comms) {
    let found = false;
    for (const [index, output] of cell.model.outputs.toJSON().entries()) {
      const { [VIEW]: view, ...data } = output.data ?? {};
      if (view && view.model_id in comms) found = true;
      else if (view) cell.model.outputs.set(index, { ...output, data });
    }
    return found;
  }

  const held = new Set(); // Documents that must not be saved, as they are being closed or swapped.
  const due = new Set(); // Those with a change to save. One made during a save is not `dirty`.

  async function saveAndHold(context) {
    const saving = (context.model.dirty || due.has(context)) && context.save();
    held.add(context);
    await Promise.all([saving, context.save()]); // The second only waits for any save under way.
  }

  /** Save a second after any change, unless the learner has turned off "Autosave Documents". */
  function savePromptly(context, commands) {
    // JupyterLab takes a save that overlaps another for someone else's change to the file, and
    // asks which to keep. A short `autosaveInterval` brings that about on any busy machine.
    const save = context.save.bind(context);
    let latest = Promise.resolve();
    context.save = () => (held.has(context) ? latest : (latest = latest.then(save, save)));

    context.model.contentChanged.connect(async () => {
      if (due.has(context) || !context.isReady) return;
      due.add(context);
      await new Promise((resolve) => setTimeout(resolve, 1000));
      await latest.catch(() => {});
      due.delete(context);
      if (context.isDisposed || !context.contentsModel.writable) return;
      if (commands.isToggled("docmanager:toggle-autosave")) context.save().catch(console.warn);
    });
  }

  function noteMovingOn({ target }) {
    const link = target.closest?.("a");
    if (link?.closest(".dl-map") || link?.previousElementSibling?.textContent === "Next:") {
      movingTo = link.pathname.match(/\/(\d\d)_[^/]*$/)?.[1];
    }
  }

  const plugin = {
    id: "domino-lessons:plugin",
    autoStart: true,
    activate(app) {
      async function look() {
        await app.restored;
        for (const tab of tabs) if (tab.panel.isVisible) tab.shown();
      }
      app.shell.currentChanged.connect(look);
      app.shell.layoutModified?.connect(look); // Notebook 7 has no layout.
      app.docRegistry.addWidgetExtension("Notebook", {
        createNew(panel, context) {
          if (![...tabs].some((tab) => tab.panel.context === context)) {
            savePromptly(context, app.commands);
          }
          tabs.add(new Tab(panel, app.serviceManager.contents));
          panel.revealed.then(look);
        },
      });
      document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
      addEventListener("click", noteMovingOn, true);
      addEventListener("focus", followLearner);
      menu = addMenu(app.shell);
    },
  };

  (window._JUPYTERLAB ??= {})["domino-lessons"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
