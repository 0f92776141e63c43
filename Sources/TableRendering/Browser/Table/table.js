// One interactive table: its clicks, the page in hand, and the bars above and below the grid.

/** @import { Clicks, Page, Profile, Row, Snapshot, Source } from "./types.js" */
import { searchFor } from "./actions.js";
import { codeFor, noClicks, withPair } from "./clicks.js";
import { withoutEmptyColumns } from "./closed.js";
import { box, button, copyText, counted, element, grouped, setAttributes } from "./dom.js";
import { Grid } from "./grid.js";
import { followKeys } from "./keyboard.js";
import { NEEDS_KERNEL, openTableMenu } from "./menus.js";
import { followPointer } from "./pointer.js";
import { SnapshotSource } from "./snapshot.js";

const PAYLOAD_VERSION = 1;
// Lines fetched on either side of those in sight.
const MARGIN = 40;
// More columns than this seldom fit, so the status says how many there are.
const FEW_COLUMNS = 8;

export class Table {
  clicks = noClicks();
  /** The line from which Shift extends a selection. */
  anchor = 0;
  /** @type {[string, Profile | undefined][] | null} */
  profiles = null;
  /** Whether the reader has turned them on or off. Until then, the extension may. */
  choseProfiles = false;
  /** Why there is no kernel, where one is expected. */
  notice = "";
  grid = new Grid(this);
  searchBox = element("input", "", { type: "search" });
  toolbar = box("tools");
  /** Room for the extension, above the grid and under the status. */
  shelf = box("shelf");
  below = box("shelf");
  #status = element("div", "status", { role: "status" });
  #message = element("div", "message", { role: "alert" });
  code = element("pre", "", { "aria-label": "Commands for these clicks" });
  #add = button("Add to cell", () => this.source.tools?.addToCell?.(this));
  commands = box(
    "commands",
    this.code,
    button(
      "Copy",
      () => this.attempt(() => copyText(codeFor(this.clicks)).then(() => this.say("Copied"))),
    ),
    this.#add,
    button("Reset", () => this.reset()),
  );
  /** Changes run one at a time, each on the result of the one before. */
  #queue = Promise.resolve();
  #isFetching = false;

  /**
   * Draws over `host`, whose own children then show only in print.
   * @param {HTMLElement} host
   * @param {string} json
   * @param {string} css
   */
  constructor(host, json, css) {
    /** @type {Snapshot} */
    const data = JSON.parse(json);
    if (data.version !== PAYLOAD_VERSION) throw new Error("this table is from another Rowan");
    this.host = host;
    this.snapshot = new SnapshotSource(data);
    /** @type {Source} */
    this.source = this.snapshot;
    /** @type {Page} */
    this.page = data;

    const title = data.searchTitle ?? "Search";
    setAttributes(this.searchBox, { placeholder: title, "aria-label": title });
    let timer = 0;
    this.searchBox.oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(() => searchFor(this, () => this.searchBox.value), 150);
    };
    const options = button("⋯", (at) => openTableMenu(this, at));
    setAttributes(options, { "aria-label": "Table menu", "aria-haspopup": "menu" });
    const caption = box(
      "caption",
      data.caption,
      data.search && box("detail", `${title}: “${data.search}”`),
    );
    this.toolbar.append(caption, data.rowCount > 1 ? this.searchBox : "", options);
    this.frame = box(
      "frame",
      this.toolbar,
      this.shelf,
      this.grid.viewport,
      this.#status,
      this.below,
      this.#message,
      this.commands,
    );
    // Shift and a click would select the notebook's cells, and keys would run its shortcuts.
    for (const type of ["mousedown", "keydown"]) {
      this.frame.addEventListener(type, (event) => event.stopPropagation());
    }
    host.dataset.lmSuppressShortcuts = "true";
    followPointer(this);
    followKeys(this);

    const root = host.attachShadow({ mode: "open" });
    const fallback = element("slot", "");
    root.append(element("style", "", {}, css), this.frame, fallback);
    /** Settles once the snapshot is drawn. If that fails, the host's own children show. */
    this.ready = this.#load(this.clicks).then(() => {
      fallback.className = "printed";
      this.grid.followSize();
    }, () => this.frame.remove());
  }

  /**
   * The rows of the foot are numbered on from the last line.
   * @type {(line: number) => Row | undefined}
   */
  rowAt(line) {
    const { rows, trailing, start, lineCount } = this.page;
    return line < lineCount ? rows[line - start] : trailing[line - lineCount];
  }

  focus() {
    this.grid.node.focus({ preventScroll: true });
  }

  /** @type {(text: string, isError?: boolean) => void} */
  say(text, isError = false) {
    this.#message.classList.toggle("error", isError);
    this.#message.textContent = text;
  }

  /**
   * Runs `work` after whatever is under way, and shows any error.
   * @param {() => unknown} work
   */
  attempt(work) {
    this.#queue = this.#queue.then(async () => {
      this.grid.node.ariaBusy = "true";
      try {
        await work();
      } catch (error) {
        this.say(/** @type {Error} */ (error).message, true);
        this.grid.show();
      }
      this.grid.node.ariaBusy = "false";
    });
  }

  /**
   * The clicks stay as they were if `edit` fails, or the kernel refuses its commands.
   * @param {(clicks: Clicks) => unknown} edit
   */
  change(edit) {
    this.source.tools?.range.drop();
    this.attempt(async () => {
      const clicks = structuredClone(this.clicks);
      this.say("");
      await edit(clicks);
      await this.#load(clicks);
    });
  }

  reset() {
    this.searchBox.value = "";
    this.focus();
    this.change((clicks) => Object.assign(clicks, noClicks()));
  }

  toggleProfiles() {
    this.choseProfiles = true;
    this.change(() => this.profiles = this.profiles ? null : []);
  }

  fetchRows() {
    if (this.#isFetching) return;
    this.#isFetching = true;
    this.attempt(async () => {
      const page = await this.#window(this.clicks);
      // After a failure this stays set until the next click, so that nothing retries for ever.
      this.#isFetching = false;
      const hasOtherColumns = page.emptyCount !== this.page.emptyCount;
      this.page = page;
      if (hasOtherColumns) this.#describe();
      this.grid.show();
    });
  }

  /** @param {Clicks} clicks */
  async #window(clicks) {
    const { firstLine, capacity } = this.grid;
    const count = Math.max(capacity, this.page.style.height ?? 0) + 2 * MARGIN;
    const start = Math.max(0, firstLine - MARGIN);
    const page = await this.source.page(clicks, start, count, this.grid.columnsNear());
    const showsAll = this.profiles && this.choseProfiles;
    return showsAll ? page : withoutEmptyColumns(page, (page) => this.grid.fits(page));
  }

  /** @param {Clicks} clicks */
  async #load(clicks) {
    this.page = await this.#window(clicks);
    this.clicks = clicks;
    this.#isFetching = false;
    this.#describe();
    this.grid.show();
    this.source.tools?.shown?.(this);
    if (!this.profiles || !this.source.profile) return;
    for (const { code } of this.page.columns.filter((column) => column.data)) {
      const profile = await this.source.profile(clicks, code);
      if (!this.profiles || new Map(this.profiles).get(code) === profile) continue;
      this.profiles = withPair(this.profiles, code, profile);
      this.grid.show();
    }
  }

  #describe() {
    const { page, clicks, source: { tools } } = this;
    const groups = page.structure === "groups" ? ` in ${counted(page.groupCount, "group")}` : "";
    const hasTotals = page.trailing.some((row) => row.kind === "total");
    const columnCount = page.across?.columnCount ?? page.columns.length;
    const facts = [
      (!clicks.search && page.tally || counted(page.rowCount, "row")) + groups,
      page.emptyCount
        ? `${counted(page.emptyCount, "more column")} inside`
        : columnCount > FEW_COLUMNS && counted(columnCount, "column"),
      page.selectedCount && `${grouped(page.selectedCount)} selected`,
      page.hidden.length && `${counted(page.hidden.length, "column")} hidden`,
      !tools && clicks.search && (hasTotals || page.across) && "totals are of all rows",
    ];
    const reach = clicks.search || clicks.sort.length ? "Sorted and searched only" : "Snapshot";
    this.#status.replaceChildren(
      ...(page.footnotes ?? []).map((line) => box("footnote", line)),
      page.style.kind === "report" ? "" : box("", facts.filter(Boolean).join(" · ")),
      page.partial ? box("partial", `${reach}: ${page.partial}`) : "",
      this.notice && box("", this.notice),
      tools?.range.sums ?? "",
    );
    this.frame.classList.toggle("live", !!tools);
    this.code.textContent = codeFor(clicks);
    this.commands.hidden = !this.code.textContent;
    this.#add.disabled = !tools?.addToCell;
    this.#add.title = tools ? "" : NEEDS_KERNEL;
    tools?.drawSteps?.();
  }
}

/**
 * Calls `start` once `host` is near the screen, so that a long notebook opens quickly.
 * @type {(host: Element, start: () => void) => void}
 */
export const whenNear = (host, start) => {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    start();
  }, { rootMargin: "600px" });
  observer.observe(host);
};
