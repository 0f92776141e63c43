// Clicks on a whole column: its format, name and type, and a new one from a formula.

/** @import { Clicks } from "../Table/types.js" */
/** @import { Table } from "../Table/table.js" */
import { forgetRowNumbers, withPair } from "../Table/clicks.js";
import { quoted } from "../Table/spelling.js";
import { clickedKeys } from "./commands.js";
import { fieldsAfter, hasCode, settleLayout } from "./layout.js";
import { editedOnly, forgetColumn, kernelOf, renameInClicks } from "./references.js";

/**
 * With no format, the author's returns.
 * @type {(table: Table, code: string, format?: string) => void}
 */
export const formatColumn = (table, code, format) =>
  table.change(async (clicks) => {
    const { formatted, plainFormat } = await fieldsAfter(table, editedOnly(clicks));
    const isNeedless = format === plainFormat && !formatted.includes(code);
    clicks.formats = withPair(clicks.formats, code, isNeedless ? undefined : format);
    if (clicks.search) forgetRowNumbers(clicks);
  });

/** @type {(table: Table, clicks: Clicks, name: string) => Promise<string>} */
const codeOfNewName = (table, clicks, name) => {
  if (!name.trim()) throw new Error("A column needs a name.");
  return kernelOf(table).ask("name", clicks, { text: name });
};

/**
 * Renames come first, and so can't take a name that a later click gives.
 * @type {(table: Table, clicks: Clicks, code: string) => Promise<void>}
 */
export const checkNameIsFree = async (table, clicks, code) => {
  const views = [await fieldsAfter(table, clicks), await fieldsAfter(table, editedOnly(clicks))];
  if (views.some(({ names }) => names.includes(code))) {
    throw new Error(`There is already a column named ${code}.`);
  }
};

/** @type {(table: Table, code: string, name: string) => void} */
export const renameColumn = (table, code, name) =>
  table.change(async (clicks) => {
    const renamed = await codeOfNewName(table, clicks, name);
    const original = await fieldsAfter(table, { ...editedOnly(clicks), edits: [] });
    const column = original.columns.find(hasCode(code));
    // `rename` can't reach one of the author's totals, and would not show under a title.
    const needsTitle = column?.isTitled ?? (!clicks.dropsTotals && original.names.includes(code));
    if (needsTitle) {
      clicks.titles = withPair(clicks.titles, code, quoted(name));
      return;
    }
    if (renamed === code) return;
    await checkNameIsFree(table, clicks, renamed);
    renameInClicks(clicks, code, renamed);
    if (!column) return;
    const formula = clicks.renames.find(hasCode(code))?.formula ?? code;
    clicks.renames = clicks.renames.filter((rename) => rename.code !== code);
    if (formula !== renamed) clicks.renames.push({ code: renamed, formula });
  });

/**
 * Drops what was chosen for a column's values as they were: filters, formats, periods and totals.
 * @type {(clicks: Clicks, code: string) => void}
 */
export const forgetValues = (clicks, code) => {
  clicks.filters = clicks.filters.filter(([subject]) => subject !== code);
  clicks.formats = withPair(clicks.formats, code);
  for (const item of [...clickedKeys(clicks), ...clicks.totals]) {
    if (item.column === code && item.code !== code) forgetColumn(clicks, item.code);
  }
  Object.assign(clicks, { folds: [], foldsAcross: [] });
  clicks.sort = clicks.sort.filter((key) => !key.at);
  forgetRowNumbers(clicks);
};

/** @type {(table: Table, code: string, type: string) => void} */
export const castColumn = (table, code, type) =>
  table.change(async (clicks) => {
    const presentType = async () =>
      (await fieldsAfter(table, editedOnly(clicks))).columns.find(hasCode(code))?.type;
    if (await presentType() === type) return;
    // An earlier cast gives way, unless something has been computed or changed since.
    const last = clicks.edits.findLastIndex((edit) => edit[0] !== "cast" || edit[1] === code);
    if (clicks.edits[last]?.[0] === "cast") clicks.edits.splice(last, 1);
    if (await presentType() !== type) clicks.edits.push(["cast", code, type]);
    forgetValues(clicks, code);
    await settleLayout(table, clicks);
  });

/**
 * The name of a column that an earlier formula made gives it this formula instead.
 * @type {(table: Table, name: string, formula: string) => void}
 */
export const addFormula = (table, name, formula) =>
  table.change(async (clicks) => {
    const code = await codeOfNewName(table, clicks, name);
    const earlier = clicks.edits.findIndex((edit) => edit[0] === "derive" && edit[1] === code);
    if (earlier < 0) await checkNameIsFree(table, clicks, code);
    clicks.edits.splice(earlier < 0 ? Infinity : earlier, 1, ["derive", code, formula.trim()]);
    if (clicks.search) forgetRowNumbers(clicks);
  });

/**
 * The kernel counts code points, and an input counts UTF-16 units.
 * @type {<Reply extends {start?: number, end?: number}>(text: string, reply: Reply) => Reply}
 */
const inInputUnits = (text, reply) => {
  /** @param {number | undefined} points */
  const units = (points) => points && [...text].slice(0, points).join("").length;
  return { ...reply, start: units(reply.start), end: units(reply.end) };
};

/**
 * @type {(table: Table, text: string) => Promise<
 *   {type?: string, error?: string, hint?: string, start?: number, end?: number}
 * >}
 */
export const checkFormula = async (table, text) =>
  inInputUnits(text, await kernelOf(table).ask("formula", editedOnly(table.clicks), { text }));

/**
 * Values are offered from the rows that the filters leave.
 * @type {(table: Table, text: string, cursor: number) => Promise<
 *   {items: {text: string, kind: string}[], start: number, end: number}
 * >}
 */
export const completeFormula = async (table, text, cursor) => {
  const rows = editedOnly(table.clicks);
  const { names } = await fieldsAfter(table, rows);
  rows.filters = table.clicks.filters.filter(([code]) => names.includes(code));
  const details = { text, cursor: [...text.slice(0, cursor)].length };
  return inInputUnits(text, await kernelOf(table).ask("complete", rows, details));
};
