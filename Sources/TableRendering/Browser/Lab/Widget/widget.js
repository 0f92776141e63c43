// The live table as an anywidget, for Python notebooks in clients that lack the extension.

/** @import { Spelling } from "../../Table/spelling.js" */
import { useClicks } from "../../Table/clicks.js";
import { element } from "../../Table/dom.js";
import { useSpelling } from "../../Table/spelling.js";
import { Table } from "../../Table/table.js";
import { liveClicksInOrder } from "../commands.js";
import { Connection } from "../connection.js";
import { KernelSource, RUN_AGAIN, snapshotIn } from "../source.js";

/**
 * The parts of anywidget's model that are used here.
 * @typedef {(data: Record<string, any>, buffers?: DataView[]) => void} Listener
 * @typedef {object} Model
 * @property {(name: string) => unknown} get
 * @property {(data: object) => void} send
 * @property {(event: string, listener: Listener) => void} on
 * @property {(event: string, listener: Listener) => void} off
 */

/** @param {{css: string, spelling: Spelling}} settings */
export function start({ css, spelling }) {
  useSpelling(spelling);
  useClicks(liveClicksInOrder);
  return {
    /** @param {{model: Model, el: HTMLElement}} widget */
    render({ model, el }) {
      const host = element("div", "rowan-table mathjax_ignore tex2jax_ignore");
      el.append(host);
      const table = new Table(host, snapshotIn(model.get("html")), css);
      const connection = new Connection((request) => model.send(request));
      /** @type {Listener} */
      const receive = (data, buffers) => connection.receive(data, buffers);
      model.on("msg:custom", receive);
      const source = new KernelSource(
        table,
        connection,
        model.get("display"),
        undefined,
        RUN_AGAIN,
      );
      // Where there is no kernel, as in an exported page, the snapshot stays.
      table.ready.then(() => source.attach()).catch(() => {});
      return () => {
        model.off("msg:custom", receive);
        source.dispose();
      };
    },
  };
}
