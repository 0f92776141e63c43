// Rows from the kernel. Every request carries all the commands, so none depends on an earlier one.

/** @import { Clicks, Source } from "../Table/types.js" */
/** @import { Table } from "../Table/table.js" */
/** @import { Connection } from "./connection.js" */
import { codeFor, commandsFor, noClicks } from "../Table/clicks.js";
import { Gone } from "./connection.js";
import { toolsFor } from "./tools.js";

/** @typedef {{getSource(): string, setSource(source: string): void}} CellText */

export const WAITING = "Waiting for the kernel…";
export const RUN_AGAIN = "Run the cell for a live table.";
const PATIENCE = 500;
const SNAPSHOT_START = '<script type="application/json">';

/**
 * The JSON of an output's snapshot. The HTML is never parsed, because it may come from anyone.
 * @param {unknown} html
 */
export function snapshotIn(html) {
  const text = [html].flat().join("");
  const start = text.indexOf(SNAPSHOT_START) + SNAPSHOT_START.length;
  return text.slice(start, text.indexOf("</script>", start));
}

/** @implements {Source} */
export class KernelSource {
  #table;
  #connection;
  #display;
  #advice;
  /** The cell's text before and after the last "Add to cell", which the next one replaces. */
  #added = { before: "", after: "" };
  #onClose = () => this.#detach("The kernel has stopped.");

  /**
   * @param {Table} table
   * @param {Connection} connection
   * @param {unknown} display
   * @param {CellText | undefined} cell
   * @param {string} advice What the reader can do once the kernel has gone.
   */
  constructor(table, connection, display, cell, advice) {
    this.#advice = advice;
    this.#table = table;
    this.#connection = connection;
    this.#display = display;
    this.tools = toolsFor(
      this,
      table,
      cell && ((chart) => table.attempt(() => this.#addTo(cell, chart))),
    );
  }

  /** Takes over from the snapshot, with the clicks that were made before a reload or since. */
  async attach() {
    const table = this.#table;
    /** @type {Clicks | null} */
    const stored = await this.#connection.request({ ask: "clicks", display: this.#display });
    this.#connection.addEventListener("close", this.#onClose);
    table.change((clicks) => {
      if (stored && !commandsFor(clicks).length) {
        Object.assign(clicks, stored);
        table.searchBox.value = stored.search;
      }
      if (clicks.selection?.unkeyed) clicks.selection = null;
      table.source = this;
      table.notice = "";
    });
  }

  dispose() {
    this.tools.dispose();
    this.#connection.removeEventListener("close", this.#onClose);
  }

  /**
   * Goes back to the snapshot. It can't show every kind of click, so they are left as text.
   * @param {string} reason
   */
  #detach(reason) {
    const table = this.#table;
    this.dispose();
    table.change((clicks) => {
      if (table.source !== this) return;
      const code = codeFor(clicks);
      Object.assign(clicks, noClicks());
      table.source = table.snapshot;
      table.profiles = null;
      table.searchBox.value = "";
      table.notice = `${reason} ${this.#advice}`;
      table.say(code && `These were your clicks:\n${code}`);
    });
  }

  /**
   * @param {string} ask
   * @param {Clicks} clicks
   * @param {object} [details]
   */
  async ask(ask, clicks, details) {
    let isLate = false;
    const timer = setTimeout(() => (isLate = true, this.#table.say(WAITING)), PATIENCE);
    try {
      const request = { ask, display: this.#display, commands: commandsFor(clicks), ...details };
      return await this.#connection.request(request);
    } catch (error) {
      if (error instanceof Gone && error.message) this.#detach(error.message);
      throw error;
    } finally {
      clearTimeout(timer);
      if (isLate) this.#table.say("");
    }
  }

  /** @type {Source["page"]} */
  page(clicks, start, count, columns, isWhole) {
    const details = { start, count, columns, isWhole, clicks: JSON.stringify(clicks) };
    return this.ask("page", clicks, details);
  }

  /** @type {Source["selection"]} */
  selection(clicks) {
    return this.ask("selection", clicks);
  }

  /** @type {(cell: CellText, chart?: string) => Promise<void>} */
  async #addTo(cell, chart) {
    const text = cell.getSource();
    const before = text === this.#added.after ? this.#added.before : text;
    const after = await this.ask("cell", this.#table.clicks, { text: before, chart });
    if (cell.getSource() !== text) throw new Error("The cell has changed meanwhile; try again.");
    cell.setSource(after);
    this.#added = { before, after };
    this.#table.say("Added to the cell");
  }
}
