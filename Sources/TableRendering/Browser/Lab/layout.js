// The keys and totals of a view: those of the cell's own code, and those that clicks add or change.

/** @import { Clicks, Named } from "../Table/types.js" */
/** @import { Table } from "../Table/table.js" */
import { commandsFor, forgetRowNumbers, withPair } from "../Table/clicks.js";
import { clickedKeys, itemsOf } from "./commands.js";
import { filterLabel, filterTitle } from "./filters.js";
import { editedOnly, forgetColumn, kernelOf, keyedOnly, renameInClicks } from "./references.js";

/** @typedef {{id: string, label: string}} Choice */

/**
 * A column of the data, with the choices that suit its type, the likeliest first.
 * @typedef {object} FieldInfo
 * @property {string} code
 * @property {string} title
 * @property {string} type
 * @property {boolean} hasRange
 * @property {boolean} hasBands
 * @property {boolean} isTitled Whether its title is not its name.
 * @property {Choice[]} aggregates
 * @property {Choice[]} periods
 * @property {Choice[]} formats
 * @property {Choice[]} types
 * @property {Choice[]} charts
 */

/**
 * `by` is a period or a band's width. One that is not writable has a formula that no click writes.
 * `format` names a period.
 * @typedef {Named & {
 *   title: string, column: string, by?: string, format?: string, isWritable: boolean
 * }} Key
 */

/**
 * `column` is empty in a count of rows. `format` is one that the total should start with.
 * @typedef {Named & {
 *   title: string, aggregate?: string, shown?: string, formats: Choice[], format?: string,
 *   isWritable: boolean, hasUsualName: boolean
 * }} Total
 */

/**
 * @typedef {object} Fields
 * @property {FieldInfo[]} columns
 * @property {Key[]} rows
 * @property {Key[]} across
 * @property {string[]} acrossOptions Such as `fill: 0`.
 * @property {Total[]} totals Those that show, in their order.
 * @property {Choice[]} showings
 * @property {string[]} names The codes of all columns and totals.
 * @property {string[]} formatted Those that have a format.
 * @property {string} plainFormat The format that the others have.
 * @property {{code: string, title: string, label: string}[]} filters
 */

/** @typedef {{rows: Key[], across: Key[]}} Axes */

const MOST_KEPT_REPLIES = 20;
/** The kernel's replies, by source and then by commands. @type {WeakMap<object, Map<string, Fields>>} */
const keptFields = new WeakMap();

/**
 * The fields as the kernel sees them, to which a key that a click added is a column like any other.
 * @type {(table: Table, clicks: Clicks) => Promise<Fields>}
 */
export const fieldsAfter = async (table, clicks) => {
  const source = kernelOf(table);
  const code = JSON.stringify(commandsFor(clicks));
  const known = keptFields.get(source) ?? new Map();
  const fields = known.get(code) ?? await source.ask("fields", clicks);
  if (known.size >= MOST_KEPT_REPLIES) known.clear();
  keptFields.set(source, known.set(code, fields));
  return fields;
};

/** @type {(table: Table, clicks?: Clicks) => Promise<Fields>} */
export const fieldsOf = async (table, clicks = table.clicks) => {
  const authors = await fieldsAfter(table, editedOnly(clicks));
  const fields = await fieldsAfter(table, { ...clicks, selection: null });
  /** @type {(keys: Key[], clicked: Named[] | null) => Key[]} */
  const asClicked = (keys, clicked) =>
    keys.map((key) => ({ ...key, ...clicked?.find(hasCode(key.code)), title: key.title }));
  return {
    ...fields,
    columns: fields.columns.filter((column) => authors.columns.some(hasCode(column.code))),
    rows: asClicked(fields.rows, clicks.groups),
    across: asClicked(fields.across, clicks.across),
    filters: clicks.filters.map(([code, , criterion]) => (
      { code, title: filterTitle(table, code), label: filterLabel(criterion) }
    )),
  };
};

/** @type {(code: string | undefined) => (item: {code: string}) => boolean} */
export const hasCode = (code) => (item) => item.code === code;

/**
 * A cross-tab names its periods, but plain groups need a format, which comes once, with the key.
 * @type {(clicks: Clicks, before: Clicks, authors: Fields) => void}
 */
const namePeriods = (clicks, before, authors) => {
  /** @param {Clicks} clicks */
  const unnamed = ({ groups, across }) => (across ?? authors.across).length ? [] : groups ?? [];
  for (const key of /** @type {Key[]} */ (clickedKeys(clicks))) {
    if (!key.format || key.code === key.column) continue;
    const [needs, needed] = [clicks, before].map((at) => unnamed(at).some(hasCode(key.code)));
    const format = new Map(clicks.formats).get(key.code);
    if (needs && !needed && !format) clicks.formats.push([key.code, key.format]);
    if (!needs && format === key.format) clicks.formats = withPair(clicks.formats, key.code);
  }
};

/**
 * Mends the clicks after keys, totals or columns have gone, so that none is left dangling and none
 * repeats what the author wrote. `before` is how they were.
 * @type {(table: Table, clicks: Clicks, before?: Clicks) => Promise<void>}
 */
export const settleLayout = async (table, clicks, before = table.clicks) => {
  const authors = await fieldsAfter(table, editedOnly(clicks));
  /** @type {(left: Named[] | null, right: Named[] | null) => boolean} */
  const areSame = (left, right) => `${left && itemsOf(left)}` === `${right && itemsOf(right)}`;
  if (areSame(clicks.groups, authors.rows)) clicks.groups = null;
  if (areSame(clicks.across, authors.across)) clicks.across = null;
  clicks.acrossOptions = authors.acrossOptions;
  if (!areSame(clicks.groups, before.groups)) {
    Object.assign(clicks, { allOpen: null, folds: [] });
    forgetRowNumbers(clicks);
    table.grid.top = 0;
  }
  if (!areSame(clicks.across, before.across)) {
    Object.assign(clicks, { allOpenAcross: null, foldsAcross: [] });
    clicks.sort = clicks.sort.filter((key) => !key.at);
  }

  namePeriods(clicks, before, authors);

  /** @type {(keys: Named[] | null, others: Named[]) => boolean | undefined} */
  const takesFrom = (keys, others) => keys?.some(({ code }) => others.some(hasCode(code)));
  const acrossFirst = takesFrom(clicks.across, authors.rows) ? "neither" : "across";
  clicks.firstAxis = takesFrom(clicks.groups, authors.across) ? acrossFirst : "rows";

  // With the filters, the kernel can go on from this view to the whole.
  const keyed = { ...keyedOnly(clicks), filters: clicks.filters };
  const { showings } = await fieldsAfter(table, keyed);
  for (const total of /** @type {Total[]} */ ([...clicks.totals])) {
    if (!total.shown || showings.some(({ id }) => id === total.shown)) continue;
    await rewordTotal(table, clicks, total, { shown: "" }, keyed);
  }
  const { names } = await fieldsAfter(table, { ...keyed, totals: clicks.totals });
  const { sort, moves, formats, titles, visible, widths, pins } = clicks;
  const named = [
    ...sort.map((key) => key.code),
    ...moves.flatMap(([code, , anchor]) => [code, anchor]),
    ...[...formats, ...titles, ...visible, ...widths, ...pins].map(([code]) => code),
  ];
  for (const code of named) if (!names.includes(code)) forgetColumn(clicks, code);
};

// Keys

/** @type {(table: Table, edit: (axes: Axes, clicks: Clicks) => unknown) => void} */
const changeAxes = (table, edit) =>
  table.change(async (clicks) => {
    const before = await fieldsOf(table, clicks);
    const axes = { rows: [...before.rows], across: [...before.across] };
    await edit(axes, clicks);
    /** @param {"rows" | "across"} axis */
    const isChanged = (axis) => `${itemsOf(axes[axis])}` !== `${itemsOf(before[axis])}`;
    /** @param {Key[]} keys */
    const written = (keys) => {
      const kept = keys.find((key) => !key.isWritable);
      if (!kept) return keys;
      throw new Error(`The cell's own code computes ${kept.title}, so change the keys there.`);
    };
    if (isChanged("rows")) clicks.groups = written(axes.rows);
    if (isChanged("across")) clicks.across = written(axes.across);
    for (const { code, column } of [...before.rows, ...before.across]) {
      const isGone = ![...axes.rows, ...axes.across].some(hasCode(code));
      if (isGone && code !== column) forgetColumn(clicks, code);
    }
    await settleLayout(table, clicks);
  });

/**
 * Takes a key off whichever axis has it.
 * @type {(axes: Axes, isWanted: (key: Key) => boolean) => Key | undefined}
 */
const takeKey = (axes, isWanted) => {
  const keys = [axes.rows, axes.across].find((keys) => keys.some(isWanted));
  return keys?.splice(keys.findIndex(isWanted), 1)[0];
};

/**
 * Adds a key, or moves one that the view has. `by` is a period, a width, or "bands".
 * @type {(
 *   table: Table, axis: "rows" | "across", code: string, how?: {by?: string, at?: number}
 * ) => void}
 */
export const addKey = (table, axis, code, { by, at = Infinity } = {}) =>
  changeAxes(table, async (axes, clicks) => {
    /** @type {Key} */
    const key = !by && takeKey(axes, hasCode(code)) ||
      await kernelOf(table).ask("key", clicks, { column: code, by });
    const twin = key.formula && takeKey(axes, (other) => other.formula === key.formula);
    axes[axis].splice(at, 0, twin || key);
  });

/** @type {(table: Table, code: string, by?: string) => void} */
export const changeKey = (table, code, by) =>
  changeAxes(table, async (axes, clicks) => {
    const keys = [axes.rows, axes.across].find((keys) => keys.some(hasCode(code))) ?? [];
    const old = keys.find(hasCode(code));
    if (!old || (old.by ?? "") === (by ?? "")) return;
    // Without the old key, its name is free for the new one.
    const others = structuredClone(clicks);
    if (old.code !== old.column) forgetColumn(others, code);
    const totals = /** @type {Total[]} */ (others.totals).filter((total) => !total.shown);
    const taken = { ...keyedOnly(others), totals };
    /** @type {Key} */
    const key = await kernelOf(table).ask("key", taken, { column: old.column, by });
    const twin = takeKey(
      axes,
      (other) => other !== old && other.column === key.column && other.by === key.by,
    );
    clicks.filters = others.filters;
    keys[keys.indexOf(old)] = twin ?? key;
  });

/** @type {(table: Table, code: string) => void} */
export const removeKey = (table, code) => changeAxes(table, (axes) => takeKey(axes, hasCode(code)));

// Totals

/** @typedef {{aggregate?: string, shown?: string}} Wording */

/**
 * Puts another aggregate or showing in a clicked total's place. A name that describes the old one
 * goes with it. The new name is free after `context`.
 * @type {(
 *   table: Table, clicks: Clicks, old: Total, how: Wording, context?: Clicks
 * ) => Promise<void>}
 */
const rewordTotal = async (table, clicks, old, how, context = clicks) => {
  const { column, aggregate, shown } = old;
  /** @type {Total} */
  const total = await kernelOf(table).ask("total", context, { column, aggregate, shown, ...how });
  const twin = clicks.totals.find((other) => other.formula === total.formula);
  if (twin?.code === old.code) return;
  if (twin) {
    clicks.totals = clicks.totals.filter((other) => other.code !== old.code);
    return;
  }
  if (old.hasUsualName) renameInClicks(clicks, old.code, total.code);
  else Object.assign(total, { code: old.code, hasUsualName: false });
  const index = clicks.totals.findIndex(hasCode(total.code));
  clicks.totals.splice(index < 0 ? Infinity : index, 1, total);
  if (total.format !== old.format && total.code !== column) {
    clicks.formats = withPair(clicks.formats, total.code, total.format);
  }
};

/** @type {(table: Table, clicks: Clicks, code: string, at: number) => Promise<void>} */
const placeTotal = async (table, clicks, code, at) => {
  const { totals, columns } = await fieldsOf(table, clicks);
  const others = totals.filter((total) => total.code !== code);
  const anchor = others[at] ?? others.at(-1);
  if (!anchor || totals[Math.min(at, others.length)]?.code === code) return;
  const authors = await fieldsAfter(table, editedOnly(clicks));
  const standsByList = [code, anchor.code].every((code) =>
    ![...columns, ...authors.totals].some(hasCode(code)) &&
    !clicks.moves.some((move) => move.includes(code))
  );
  if (standsByList) {
    const moved = clicks.totals.splice(clicks.totals.findIndex(hasCode(code)), 1);
    const place = clicks.totals.findIndex(hasCode(anchor.code)) + (others[at] ? 0 : 1);
    clicks.totals.splice(place, 0, ...moved);
  } else {
    if (clicks.moves.at(-1)?.[0] === code) clicks.moves.pop();
    clicks.moves.push([code, others[at] ? "before" : "after", anchor.code]);
  }
};

/**
 * The language removes totals only all at once. So one of the author's is hidden if it can be, and
 * otherwise the rest are written again.
 * @type {(table: Table, clicks: Clicks, code: string) => Promise<void>}
 */
const dropTotal = async (table, clicks, code) => {
  const authors = await fieldsAfter(table, editedOnly(clicks));
  clicks.totals = clicks.totals.filter((total) => total.code !== code);
  if (clicks.dropsTotals || !authors.totals.some(hasCode(code))) return;
  const isShown = new Map(clicks.visible);
  const others = authors.totals.filter((total) =>
    total.code !== code && isShown.get(total.code) !== false &&
    !clicks.totals.some(hasCode(total.code))
  );
  if (others.length && !authors.columns.some(hasCode(code))) {
    clicks.visible = withPair(clicks.visible, code, false);
  } else if (others.every((total) => total.isWritable)) {
    clicks.dropsTotals = true;
    clicks.totals.unshift(...others);
  } else {
    throw new Error("The cell's own code computes the other totals, so remove this one there.");
  }
};

/**
 * An empty `column` counts rows. With no `aggregate`, it is the likeliest that the column lacks.
 * @type {(table: Table, column: string, how?: Wording & {at?: number}) => void}
 */
export const addTotal = (table, column, { aggregate, shown, at } = {}) =>
  table.change(async (clicks) => {
    const { totals, columns } = await fieldsOf(table, clicks);
    aggregate ??= columns.find(hasCode(column))?.aggregates.find(({ id }) =>
      !totals.some((total) => total.column === column && total.aggregate === id)
    )?.id;
    /** @type {Total} */
    const total = await kernelOf(table).ask("total", clicks, { column, aggregate, shown });
    if (totals.some((other) => other.formula === total.formula)) return;
    clicks.totals.push(total);
    await settleLayout(table, clicks);
    if (clicks.totals.includes(total) && total.format) {
      clicks.formats.push([total.code, total.format]);
    }
    if (at !== undefined) await placeTotal(table, clicks, total.code, at);
  });

/** @type {(table: Table, code: string, how: Wording) => void} */
export const changeTotal = (table, code, how) =>
  table.change(async (clicks) => {
    const { totals } = await fieldsOf(table, clicks);
    const old = totals.find(hasCode(code));
    if (!old?.isWritable) throw new Error("The cell's own code computes this total.");
    const wording = {
      aggregate: how.aggregate ?? old.aggregate,
      shown: how.shown ?? old.shown ?? "",
    };
    if (wording.aggregate === old.aggregate && wording.shown === (old.shown ?? "")) return;
    const authors = await fieldsAfter(table, editedOnly(clicks));
    const isAuthors = !clicks.dropsTotals && authors.totals.some(hasCode(code));
    await rewordTotal(table, clicks, old, wording);
    const added = clicks.totals.at(-1);
    if (isAuthors && old.hasUsualName) await dropTotal(table, clicks, code);
    await settleLayout(table, clicks);
    if (isAuthors && old.hasUsualName && added) {
      await placeTotal(table, clicks, added.code, totals.indexOf(old));
    }
  });

/** @type {(table: Table, code: string, at: number) => void} */
export const moveTotal = (table, code, at) =>
  table.change((clicks) => placeTotal(table, clicks, code, at));

/** @type {(table: Table, code: string) => void} */
export const removeTotal = (table, code) =>
  table.change(async (clicks) => {
    await dropTotal(table, clicks, code);
    await settleLayout(table, clicks);
  });
