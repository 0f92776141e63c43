// Rows as elements, and as text.

/** @import { Cell, Column, Heading, Page, Row } from "./types.js" */
import { box, clamp, element, grouped, safeColor } from "./dom.js";
import { numberOf } from "./tracks.js";

/** @type {(row: Row, index: number) => Cell} */
export const cellAt = (row, index) => {
  const cell = row.cells[index] ?? "";
  return typeof cell === "string" ? { text: cell } : cell;
};

/** @type {(row: Row) => number} */
export const indentOf = (row) => 16 * clamp(row.level ?? 0, 0, 12);

/**
 * Among a cross-tab's numbers, a count of rows would read as one more.
 * @type {(page: Page, row: Row) => string}
 */
export const countOf = ({ across }, { count, kind, open }) =>
  count && !across && kind !== "more" && (kind === "group" || !open) ? grouped(count) : "";

/**
 * Whether any row can open. A cross-tab's innermost groups don't.
 * @type {(page: Page) => boolean}
 */
export const rowsFold = ({ structure, across, columns }) =>
  structure !== "flat" && !(across && columns[0].levels?.length === 1);

/**
 * Whether a row's first cell has room for an arrow.
 * @type {(page: Page, row: Row) => boolean}
 */
export const isIndented = (page, { kind = "" }) =>
  rowsFold(page) && !["subtotal", "total", "fixed"].includes(kind);

/**
 * Whether a cell shows a total, which has rows behind it and is never edited. In a tree, a row with
 * children shows totals too.
 * @type {(row: Row, column: Column) => boolean}
 */
export const holdsTotal = ({ kind, open }, { total, data, headings }) =>
  !!total && kind !== "fixed" && (!!kind || open !== undefined || !data || !!headings);

/** @type {(row: Row, column: Column) => boolean} */
export const holdsNumber = (row, column) =>
  holdsTotal(row, column) || !row.kind && /integer|decimal|float/.test(column.type ?? "");

/** @param {Cell} cell */
function contentOf({ text, link = "", badge, check, toggle, spark }) {
  if (spark) {
    const [svg, ...paths] = ["svg", "path", "path"]
      .map((name) => document.createElementNS("http://www.w3.org/2000/svg", name));
    paths.forEach((path, index) => path.setAttribute("d", spark[index]));
    svg.append(...paths);
    return element("span", "spark", { role: "img", "aria-label": text }, svg);
  }
  if (/^(https?:\/\/|mailto:)/i.test(link)) {
    const attributes = { href: link, target: "_blank", rel: "noopener noreferrer", tabindex: -1 };
    return element("a", "", attributes, text);
  }
  if (toggle !== undefined) {
    return element("span", "toggle", { role: "switch", "aria-checked": toggle, title: text });
  }
  if (check !== undefined) {
    return element("span", check ? "accent" : "muted", { title: text }, check ? "✓" : "·");
  }
  if (!badge) return text;
  const node = element("span", "badge", {}, text);
  node.style.setProperty("--badge", safeColor(badge));
  return node;
}

/** @type {(page: Page, row: Row, index: number) => HTMLElement} */
const cellElement = (page, row, index) => {
  const [cell, column] = [cellAt(row, index), page.columns[index]];
  const text = box(cell.missing ? "text missing" : "text", cell.icon && `${cell.icon} `);
  text.classList.toggle("muted", !!cell.summary);
  const marks = cell.marks ? element("span", "marks", {}, cell.marks) : "";
  text.append(
    contentOf(cell),
    marks,
    index ? "" : element("span", "count", {}, countOf(page, row)),
  );
  if (column.lines) text.style.setProperty("--lines", `${+column.lines}`);
  text.classList.toggle("clamped", (column.lines ?? 0) > 1);
  const mayWrap = !column.lines && column.type === "text";
  text.classList.toggle("long", mayWrap && (!!column.maximum || /.{41}|\n/.test(cell.text)));

  const content = box("content", text, cell.detail && box("detail", cell.detail));
  const node = element("div", cell.text ? "cell" : "cell empty", {
    role: page.across && !index ? "rowheader" : "gridcell",
    "data-index": index,
    "data-title": index ? column.title : undefined,
    "data-align": cell.label ? "left" : column.align,
    "data-vertical": column.verticalAlign,
  }, content);
  const { style } = node;
  placeCell(node, page, index);
  node.classList.toggle("number", holdsNumber(row, column));
  if (!index && isIndented(page, row)) {
    const title = row.sealed ? "Only the kernel has the rows under this one" : undefined;
    node.prepend(element("span", row.sealed ? "fold off" : "fold", { title }));
    style.paddingLeft = `${2 + indentOf(row)}px`;
    node.dataset.align = "left";
  }
  if (cell.span) style.gridColumn = `span ${clamp(cell.span, 1, page.columns.length)}`;
  style.color = safeColor(cell.color);
  if (cell.background) style.setProperty("--tint", safeColor(cell.background));
  else if (cell.heat !== undefined) {
    style.setProperty("--tint", `color-mix(in srgb,var(--accent) ${4 + 56 * cell.heat}%,#0000)`);
  }
  node.classList.toggle("tinted", !!cell.background || cell.heat !== undefined);
  if (cell.bold !== undefined) style.fontWeight = cell.bold ? "600" : "400";
  if (cell.italic) style.fontStyle = "italic";
  if (cell.bar) {
    const bar = box(cell.negative ? "bar negative" : "bar");
    bar.style.inset = `0 ${100 - 100 * cell.bar[1]}% 0 ${100 * cell.bar[0]}%`;
    content.prepend(bar);
  }
  return node;
};

/** @type {(heading: Heading | undefined) => boolean} */
const isSum = (heading) => heading?.kind === "subtotal" || heading?.kind === "total";

/**
 * Gives a cell of any row what it has from its column. A heading may span several.
 * @type {(node: HTMLElement, page: Page, index: number, span?: number) => void}
 */
export const placeCell = (node, page, index, span = 1) => {
  const { across, columns } = page;
  const { pinned, headings, place = 0 } = columns[index];
  node.classList.toggle("pinned", !!pinned);
  if (pinned) node.style.left = `var(--left-${index})`;
  if (!across) return;
  node.ariaColIndex = `${numberOf(page, index) + 1}`;
  if (!headings?.length) return;
  const { length } = across.totals;
  const isOuter = headings[0].id !== columns[index - 1].headings?.[0]?.id;
  // A line beside every column would only be noise.
  if (isOuter && (length * across.depth > 1 || isSum(headings[0]))) node.classList.add("outer");
  else if (length > 1 && place % length === 0) node.classList.add("inner");
  node.classList.toggle("summed", span <= length && isSum(headings.at(-1)));
};

/** @type {(page: Page, row: Row) => HTMLElement} */
export const rowElement = (page, row) => {
  const node = element("div", "row", {
    role: "row",
    "data-kind": row.kind ?? "row",
    "aria-level": page.structure === "flat" ? undefined : 1 + (row.level ?? 0),
    "aria-expanded": row.open,
    draggable: !row.kind,
  });
  for (let index = 0; index < page.columns.length; index++) {
    node.append(cellElement(page, row, index));
    index += clamp((cellAt(row, index).span ?? 1) - 1, 0, 1e6);
  }
  if (row.separator) node.style.boxShadow = `inset 0 -2px ${safeColor(row.separator)}`;
  return node;
};

/** @type {(cell: Cell, column: Column) => string} */
export const valueOf = (cell, column) =>
  cell.missing || cell.summary
    ? ""
    : cell.raw ?? (column.type === "text" ? cell.text : cell.text.trim());

/**
 * Text that a spreadsheet would take for a formula gets a quote, as it does in `save`.
 * @type {(text: string, isText: boolean) => string}
 */
export const tsvField = (text, isText) => {
  if (isText && /^[-=+@\t\r]/.test(text)) text = "'" + text;
  return /[\t\r\n\x22]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
};

/**
 * The chosen rows under a line of titles, each with the keys of its groups.
 * @type {(page: Page, isChosen: (row: Row) => unknown) => string}
 */
export const tsvOf = ({ columns, rows }, isChosen) => {
  const levels = columns[0]?.levels ?? [];
  const named = columns.filter((column) => column.code);
  const lines = [[...levels, ...named].map((column) => tsvField(column.title, true))];
  const keys = levels.map(() => "");
  /** @type {(cell: Cell, column: Column) => string} */
  const field = (cell, column) => tsvField(valueOf(cell, column), column.type === "text");
  for (const row of rows) {
    const level = row.level ?? 0;
    if (row.kind === "group" && levels[level]) keys[level] = field(cellAt(row, 0), levels[level]);
    if (row.kind || !isChosen(row)) continue;
    const skipped = columns.length - named.length;
    lines.push([...keys, ...named.map((column, at) => field(cellAt(row, at + skipped), column))]);
  }
  return lines.map((line) => line.join("\t") + "\n").join("");
};
