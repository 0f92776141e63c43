// The JupyterLab extension. It is a module-federation container written by hand, so it needs no
// bundler: Lab calls `init` with its own modules, and then `get`.
//
// Only this folder knows of JupyterLab. The modules in the one above need just a `Connection`.

/** @import { Kernel, Stamp } from "./kernels.js" */
/** @import { Words } from "./language.js" */
/** @import { Spelling } from "../../Table/spelling.js" */
import { useClicks } from "../../Table/clicks.js";
import { element } from "../../Table/dom.js";
import { useSpelling } from "../../Table/spelling.js";
import { Table, whenNear } from "../../Table/table.js";
import { liveClicksInOrder } from "../commands.js";
import { Gone } from "../connection.js";
import { KernelSource, RUN_AGAIN, snapshotIn, WAITING } from "../source.js";
import { findTable } from "./kernels.js";
import { streamParser } from "./language.js";
import { quietenNotes } from "./notes.js";
import { addOpenCommand } from "./opening.js";

/**
 * What the program fills in when it installs the extension.
 * @typedef {object} Settings
 * @property {string} name
 * @property {string} mimeType
 * @property {string} css
 * @property {Spelling} spelling
 * @property {Words} words
 * @property {string[]} extensions Those of the files that `load` reads.
 */

/** JupyterLab's modules have no types here. @typedef {any} Lab */

// A lower rank wins. That of Jupyter's widgets is -10, and after a restart they have nothing to show.
const RANK = -20;

/**
 * @param {Lab} Widget
 * @param {Lab} app
 * @param {Lab} notebooks
 * @param {Settings} settings
 */
function rendererClass(Widget, app, notebooks, { mimeType, css }) {
  return class extends Widget {
    /** @type {KernelSource | undefined} */
    #source;

    /** @param {{data: Record<string, any>}} model */
    renderModel({ data }) {
      // Until the table is drawn, and if it can't be, its text stands in.
      const text = element("pre", "", {}, [data["text/plain"]].flat().join(""));
      text.style.cssText = "margin:0;overflow:auto;font:13px/1.5 var(--jp-code-font-family)";
      const host = element("div", "rowan-table mathjax_ignore tex2jax_ignore", {}, text);
      this.#source?.dispose();
      this.node.replaceChildren(host);
      whenNear(host, async () => {
        let table;
        try {
          table = new Table(host, snapshotIn(data["text/html"]), css);
        } catch {
          return;
        }
        await table.ready;
        if (table.frame.isConnected && data[mimeType]?.process) {
          this.#connect(table, data[mimeType]);
        }
      });
      return Promise.resolve();
    }

    dispose() {
      this.#source?.dispose();
      super.dispose();
    }

    /** The widgets around this one, from the innermost. */
    get #ancestors() {
      const ancestors = [];
      for (let widget = this.parent; widget; widget = widget.parent) ancestors.push(widget);
      return ancestors;
    }

    /** @type {(table: Table, stamp: Stamp) => Promise<void>} */
    async #connect(table, stamp) {
      /** @param {string} notice */
      const explain = (notice) => table.change(() => table.notice = notice);
      const timer = setTimeout(explain, 1500, WAITING);
      // Voila has one kernel, and no cells that its reader could run.
      const voila = app.widgetManagerPromise?.promise;
      const advice = voila ? "Reload the page for a live table." : RUN_AGAIN;
      try {
        const own = this.#ancestors.find((widget) => widget.sessionContext);
        await own?.sessionContext.ready;
        const sessions = voila ? [await voila] : (own ? [own] : notebooks?.filter(() => true) ?? [])
          .map((/** @type {Lab} */ panel) => panel.sessionContext.session);
        /** @type {Kernel[]} */
        const kernels = sessions.flatMap((/** @type {Lab} */ session) => session?.kernel ?? []);
        const connection = await findTable(kernels, stamp);
        const cell = own?.context &&
          this.#ancestors.find((widget) => widget.model?.type === "code");
        const text = cell?.model.sharedModel;
        this.#source = new KernelSource(table, connection, stamp.display, text, advice);
        await this.#source.attach();
      } catch (error) {
        const reason = error instanceof Gone && error.message ||
          "This output is from an earlier kernel.";
        explain(`${reason} ${advice}`);
      }
      clearTimeout(timer);
    }
  };
}

/**
 * @param {(name: string) => Promise<Lab>} load
 * @param {Settings} settings
 */
async function plugins(load, settings) {
  const names = ["rendermime", "notebook", "codemirror", "filebrowser"];
  // Voila has no editor and no file browser.
  const [rendermime, notebook, editors, files, lumino] = await Promise.all(
    [...names.map((name) => `@jupyterlab/${name}`), "@lumino/widgets"]
      .map((name) => load(name).catch(() => undefined)),
  );
  const tables = {
    id: `${settings.name}:tables`,
    description: "Shows Rowan's tables, with every row that the kernel has.",
    autoStart: true,
    requires: [rendermime.IRenderMimeRegistry],
    optional: notebook ? [notebook.INotebookTracker] : [],
    /** @type {(app: Lab, registry: Lab, notebooks: Lab) => void} */
    activate(app, registry, notebooks) {
      const Renderer = rendererClass(lumino.Widget, app, notebooks, settings);
      // It is safe for untrusted notebooks: nothing in a payload is run, or read as HTML.
      const factory = {
        safe: true,
        mimeTypes: [settings.mimeType],
        createRenderer: () => new Renderer(),
      };
      registry.addFactory(factory, RANK);
    },
  };
  const highlighting = {
    id: `${settings.name}:language`,
    description: "Highlights the Rowan language.",
    autoStart: true,
    requires: [editors?.IEditorLanguageRegistry],
    /** @type {(app: Lab, languages: Lab) => void} */
    activate(_app, languages) {
      languages.addLanguage({
        name: "rowan",
        displayName: "Rowan",
        mime: "text/x-rowan",
        extensions: ["rowan"],
        async load() {
          const { LanguageSupport, StreamLanguage } = await load("@codemirror/language");
          return new LanguageSupport(
            StreamLanguage.define(streamParser(settings.words)),
          );
        },
      });
    },
  };
  const notes = {
    id: `${settings.name}:notes`,
    description: "Draws Rowan's notes without the colour of an error.",
    autoStart: true,
    requires: [rendermime.IRenderMimeRegistry],
    /** @type {(app: Lab, registry: Lab) => void} */
    activate: (_app, registry) => quietenNotes(registry),
  };
  const opening = {
    id: `${settings.name}:opening`,
    description: "Opens a data file in a new Rowan notebook.",
    autoStart: true,
    optional: [files?.IFileBrowserFactory],
    /** @type {(app: Lab, browsers: Lab) => void} */
    activate(app, browsers) {
      if (browsers) addOpenCommand(app, browsers.tracker, settings.extensions);
    },
  };
  return [tables, notes, editors && highlighting, files && opening].filter(Boolean);
}

/** @param {Settings} settings */
export function start(settings) {
  useSpelling(settings.spelling);
  useClicks(liveClicksInOrder);
  /** @type {Lab} */
  let shared;
  /** @param {string} name */
  const load = async (name) => (await Object.values(shared[name])[0].get())();
  const containers = /** @type {Lab} */ (globalThis)._JUPYTERLAB ??= {};
  containers[settings.name] = {
    init: (/** @type {Lab} */ scope) => shared = scope,
    async get() {
      const module = { __esModule: true, default: await plugins(load, settings) };
      return () => module;
    },
  };
}
