// The menus of the table, a column and a row.

/** @import { Item, Tools } from "./types.js" */
/** @import { Table } from "./table.js" */
import {
  canMove,
  copySelection,
  moveColumn,
  resizeColumn,
  selectAll,
  showColumn,
  sortBy,
  toggleAll,
  togglePin,
} from "./actions.js";
import { cellAt, valueOf } from "./cells.js";
import { button, clamp, copyText, element, setAttributes } from "./dom.js";
import { partsOf } from "./header.js";

export const NEEDS_KERNEL = "Needs a running kernel, in JupyterLab or Notebook";

/**
 * Floats `node` under an element or at a point, until the reader clicks elsewhere.
 * @type {(table: Table, node: HTMLElement, at: Element | DOMRect) => void}
 */
export const popUp = (table, node, at) => {
  const { left, bottom } = at instanceof Element ? at.getBoundingClientRect() : at;
  node.popover = "manual";
  node.tabIndex = -1;
  table.frame.append(node);
  node.showPopover();
  node.style.left = `${clamp(left, 4, innerWidth - node.offsetWidth - 4)}px`;
  node.style.top = `${clamp(bottom, 4, innerHeight - node.offsetHeight - 4)}px`;
  node.focus();
  // Closing on a change of focus also suits a menu that opens while a button is still down.
  node.addEventListener("focusout", ({ relatedTarget }) => {
    if (!node.contains(/** @type {Node} */ (relatedTarget))) node.remove();
  });
  node.addEventListener("keydown", ({ key }) => key === "Escape" && table.focus());
};

/** @type {(table: Table, at: Element | DOMRect, sections: Item[][]) => void} */
const openMenu = (table, at, sections) => {
  const menu = element("div", "popup", { role: "menu" });
  /** @type {HTMLElement[]} */
  const items = [];
  for (const section of sections.filter((section) => section.length)) {
    if (items.length) menu.append(element("hr", ""));
    for (const { label, run, off, checked } of section) {
      const item = button(label, () => off || (table.focus(), run()));
      setAttributes(item, {
        role: checked === undefined ? "menuitem" : "menuitemcheckbox",
        "aria-checked": checked,
        "aria-disabled": !!off,
        title: off || undefined,
      });
      item.onpointermove = () => item.focus();
      items.push(menu.appendChild(item));
    }
  }
  menu.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const current = items.findIndex((item) => item.matches(":focus"));
    if (!step) return;
    event.preventDefault();
    items.at((current + step) % items.length)?.focus();
  };
  popUp(table, menu, at);
  items[0].focus();
};

/** @type {(table: Table, label: string, run: (tools: Tools) => void, off?: Item["off"]) => Item} */
const kernelItem = ({ source: { tools } }, label, run, off) => (
  { label, run: () => tools && run(tools), off: tools ? off : NEEDS_KERNEL }
);

/** @type {(table: Table) => Item[]} */
const foldingItems = (table) => {
  if (table.page.structure === "flat") return [];
  const lacksRows = !table.source.tools && table.page.rows.some((row) => row.sealed);
  return [
    { label: "Expand all", run: () => toggleAll(table, true), off: lacksRows && NEEDS_KERNEL },
    { label: "Collapse all", run: () => toggleAll(table, false) },
  ];
};

/** @type {(table: Table, column: {code: string, locked?: boolean}) => Item["off"]} */
const whyKept = ({ page }, { locked }) =>
  locked
    ? "This column is locked"
    : page.columns.filter((column) => column.code).length < 2 && "It is the only column";

/** @type {(table: Table, at: Element) => void} */
export const openTableMenu = (table, at) => {
  const { page, source, snapshot: { data } } = table;
  const shown = page.columns.filter((column) => column.code).map((column) => ({
    label: column.title,
    checked: true,
    off: whyKept(table, column),
    run: () => showColumn(table, column.code, false),
  }));
  const hidden = page.hidden.map(({ code, title, locked }) => {
    const isAtHand = source.tools || data.columns.some((column) => column.code === code);
    const off = locked ? "This column is locked" : !isAtHand && NEEDS_KERNEL;
    return { label: title, checked: false, off, run: () => showColumn(table, code, true) };
  });
  const profiles = {
    label: "Column profiles",
    checked: !!table.profiles,
    off: !source.tools && !data.profiles && NEEDS_KERNEL,
    run: () => table.toggleProfiles(),
  };
  openMenu(table, at, [[profiles], foldingItems(table), [...shown, ...hidden]]);
};

/** @type {(table: Table, index: number, at: Element | DOMRect) => void} */
export const openColumnMenu = (table, index, at) => {
  const { page, clicks } = table;
  const column = page.columns[index];
  const header = table.grid.cellAt(-1, index) ?? table.frame;
  const locked = !!column.locked && "This column is locked";
  const sections = partsOf(column).map((part) => {
    const by = column.code ? "" : ` by ${part.title}`;
    const off = !part.sortable && "This column can't be sorted";
    const totalOnly = !part.data && "This column holds only totals";
    const grouping = column.code ? "Group by this column" : `Stop grouping${by}`;
    return [
      { label: `Sort ascending${by}`, run: () => sortBy(table, part, false, false), off },
      { label: `Sort descending${by}`, run: () => sortBy(table, part, false, true), off },
      kernelItem(table, `Filter${by}…`, (tools) => tools.filter(table, part, header), totalOnly),
      kernelItem(table, grouping, (tools) => tools.group(table, part), totalOnly),
    ];
  });
  const clear = () => table.change((clicks) => clicks.sort = []);
  sections.push(clicks.sort.length ? [{ label: "Clear sort", run: clear }] : []);
  if (column.code) {
    sections.push([
      {
        label: "Hide",
        run: () => showColumn(table, column.code, false),
        off: whyKept(table, column),
      },
      { label: column.pinned ? "Unpin" : "Pin", run: () => togglePin(table, column), off: locked },
      ...[-1, 1].map((step) => ({
        label: step < 0 ? "Move left" : "Move right",
        run: () => moveColumn(table, index, index + step),
        off: !canMove(table, index, index + step) && "It can't go further",
      })),
      { label: "Reset width", run: () => resizeColumn(table, column) },
    ]);
  }
  if (sections.flat().length) openMenu(table, at, sections);
};

/** @type {(table: Table, line: number, index: number, at: Element | DOMRect) => void} */
export const openRowMenu = (table, line, index, at) => {
  const [row, column] = [table.rowAt(line), table.page.columns[index]];
  if (!row) return;
  const notData = !!row.kind && "This is not a data row";
  const copyCell = () => table.attempt(() => copyText(valueOf(cellAt(row, index), column)));
  openMenu(table, at, [
    [
      { label: "Copy cell", run: copyCell },
      { label: "Copy rows", run: () => copySelection(table), off: notData },
      {
        label: "Select all",
        run: () => selectAll(table, true),
        off: !!table.page.single && "Only one row can be selected",
      },
    ],
    [
      kernelItem(
        table,
        "Edit cell…",
        (tools) => tools.edit(table, line, index),
        notData || !column.data && "This cell holds no data",
      ),
      kernelItem(table, "Delete rows", (tools) => tools.remove(table), notData),
    ],
    foldingItems(table),
  ]);
};
