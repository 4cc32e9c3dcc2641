// A JupyterLab extension that runs a lesson when it is opened, so that its tiles can be clicked.
// It runs only the notebooks that `domino-lessons start` lists: the course's own, unedited.
// It imports nothing, so it needs no build step: the last lines are all that JupyterLab asks for.
(() => {
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const lessons = JSON.parse(config.dominoLessonsAutorun ?? "[]");
  const seen = new WeakSet();

  async function run(panel) {
    if (!panel?.sessionContext || seen.has(panel) || !lessons.includes(panel.context?.path)) return;
    seen.add(panel);
    await panel.context.ready;
    await panel.sessionContext.ready;
    // "Run All Cells" would scroll to the end. One at a time also lets clicks in between.
    for (const cell of [...panel.content.widgets]) {
      if (cell.isDisposed || cell.model.type !== "code") continue;
      await cell.constructor.execute(cell, panel.sessionContext);
    }
  }

  const plugin = {
    id: "domino-lessons-autorun:plugin",
    autoStart: true,
    activate(app) {
      const runCurrent = () => run(app.shell.currentWidget).catch(console.warn);
      app.shell.currentChanged.connect(runCurrent);
      app.restored.then(runCurrent);
    },
  };

  (window._JUPYTERLAB ??= {})["domino-lessons-autorun"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
