// The four zones of the fields panel: what each holds, and what putting a field there means.

/** @import { Item } from "../Table/types.js" */
/** @import { MenuContext } from "./fieldItems.js" */
/** @import { Fields } from "./layout.js" */
/** @import { KernelSource } from "./source.js" */
import {
  addingKeyItems,
  addingTotalItems,
  bandItems,
  changingTotalItems,
  formatItems,
  intervalItems,
  renamingItem,
} from "./fieldItems.js";
import { openFilter } from "./filtering.js";
import { removeFilter } from "./filters.js";
import { addKey, addTotal, hasCode, moveTotal, removeKey, removeTotal } from "./layout.js";
import { submenu } from "./submenus.js";

/**
 * A part of `Fields`. `columns` is the list that fields are taken from.
 * @typedef {"columns" | "filters" | "rows" | "across" | "totals"} Zone
 */

/**
 * A field where it stands. `column` is the data column behind it, if there is one.
 * @typedef {{zone: Zone, code: string, title: string, label: string, column?: string}} Entry
 */

/** @typedef {MenuContext & {source: KernelSource}} PanelContext */

/** @type {[Zone, string][]} */
export const ZONE_TITLES = [
  ["filters", "Filters"],
  ["rows", "Rows"],
  ["across", "Columns"],
  ["totals", "Values"],
];

/** What `addTotal` takes, in place of a column, to count rows. */
const ALL_ROWS = "";
/** A date that is dropped in gets this period, since a group for each moment helps nobody. */
const USUAL_PERIOD = "month";

/** @type {(fields: Fields, zone: Zone) => Entry[]} */
export const entriesIn = (fields, zone) => {
  const entries = fields[zone].map((field) => {
    const { code, title } = field;
    const isColumn = zone === "columns" || zone === "filters";
    const column = isColumn ? code : "column" in field ? field.column : undefined;
    return {
      zone,
      code,
      title,
      column,
      label: "label" in field ? `${title} ${field.label}` : title,
    };
  });
  const title = "Count of rows";
  const counting = { zone, code: ALL_ROWS, column: ALL_ROWS, title, label: title };
  return zone === "columns" ? [...entries, counting] : entries;
};

/** @param {Zone} zone */
const isAxis = (zone) => zone === "rows" || zone === "across";

/** @type {(entry: Entry, zone: Zone) => boolean} */
const canPlace = (entry, zone) => {
  if (zone === entry.zone) return zone !== "filters";
  if (isAxis(entry.zone) && isAxis(zone)) return true;
  return entry.column === ALL_ROWS ? zone === "totals" : entry.column !== undefined;
};

/** @type {(context: PanelContext, entry: Entry) => void} */
export const removeEntry = ({ table }, { zone, code }) => {
  if (zone === "filters") removeFilter(table, code);
  else if (zone === "totals") removeTotal(table, code);
  else if (zone !== "columns") removeKey(table, code);
};

/**
 * Puts a field in a zone, last unless `at` says where. A key or a total leaves its old zone, except
 * for Filters: a filter is made beside whatever else its column is used for.
 * @type {(context: PanelContext, entry: Entry, zone: Zone, at?: number) => void}
 */
export const placeEntry = (context, entry, zone, at) => {
  const { source, table, fields, origin } = context;
  if (!canPlace(entry, zone)) return;
  const field = fields.columns.find(hasCode(entry.column));
  if (zone === "filters") {
    const subject = isAxis(entry.zone) ? entry : field;
    if (subject) openFilter(source, table, subject, origin.anchor(), origin.leave);
  } else if (zone === "totals" && entry.zone === "totals") moveTotal(table, entry.code, at ?? 0);
  else if (isAxis(zone) && isAxis(entry.zone)) addKey(table, zone, entry.code, { at });
  else {
    const by = field?.periods.length ? USUAL_PERIOD : undefined;
    if (entry.zone !== "filters") removeEntry(context, entry);
    if (isAxis(zone)) addKey(table, zone, entry.column ?? "", { by, at });
    else addTotal(table, entry.column ?? ALL_ROWS, { at });
  }
};

/**
 * Moves a key or a total up or down by `step`, if there is room.
 * @type {(context: PanelContext, entry: Entry, step: number) => (() => void) | undefined}
 */
export const shiftingOf = (context, entry, step) => {
  const { zone, code } = entry;
  const siblings = context.fields[zone];
  const at = siblings.findIndex((sibling) => sibling.code === code) + step;
  if (zone === "columns" || zone === "filters" || !siblings[at]) return undefined;
  return () => placeEntry(context, entry, zone, at);
};

/** @type {(context: PanelContext, entry: Entry) => Item[][]} */
const unplacedItems = (context, entry) => {
  const field = context.fields.columns.find(hasCode(entry.code));
  if (!field) {
    return [[{
      label: "Add to Values",
      run: () => placeEntry(context, entry, "totals"),
    }]];
  }
  return [[
    { label: "Add to Filters…", run: () => placeEntry(context, entry, "filters") },
    ...addingKeyItems(context, "Add to Rows", "rows", field),
    ...addingKeyItems(context, "Add to Columns", "across", field),
    ...submenu(context.table, "Add to Values", ...addingTotalItems(context, field)),
  ], bandItems(context, field)];
};

/** @type {(context: PanelContext, entry: Entry) => Item[][]} */
const settingItems = (context, entry) => {
  const { source, table, fields, origin } = context;
  const filter = () => openFilter(source, table, entry, origin.anchor(), origin.leave);
  const filtering = { label: "Filter…", run: filter };
  const total = entry.zone === "totals" && fields.totals.find(hasCode(entry.code));
  if (total) {
    const [aggregates = [], showing = []] = changingTotalItems(context, total);
    return [aggregates, [...showing, ...formatItems(context, total), renamingItem(context, total)]];
  }
  const key = isAxis(entry.zone) && fields[entry.zone].find(hasCode(entry.code));
  if (!key) return [[filtering]];
  return [intervalItems(context, key), [filtering, renamingItem(context, key)]];
};

/**
 * The menu of a field, which can do all that dragging can.
 * @type {(context: PanelContext, entry: Entry) => Item[][]}
 */
export const entryItems = (context, entry) => {
  if (entry.zone === "columns") return unplacedItems(context, entry);
  const verb = entry.zone === "filters" ? "Add" : "Move";
  const shifts = [{ label: "Move up", step: -1 }, { label: "Move down", step: 1 }]
    .map(({ label, step }) => ({ label, run: shiftingOf(context, entry, step) }))
    .filter(({ run }) => run);
  const moves = ZONE_TITLES
    .filter(([zone]) => zone !== "filters" && zone !== entry.zone && canPlace(entry, zone))
    .map(([zone, title]) => (
      { label: `${verb} to ${title}`, run: () => placeEntry(context, entry, zone) }
    ));
  const removing = { label: "Remove", run: () => removeEntry(context, entry) };
  return [...settingItems(context, entry), [...shifts, ...moves], [removing]];
};
