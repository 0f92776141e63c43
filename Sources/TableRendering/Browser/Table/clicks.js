// What the reader has changed, and the commands that say the same.

/** @import { Clicks, SortKey } from "./types.js" */

/** @type {() => Clicks} */
export const noClicks = () => ({
  edits: [],
  filters: [],
  groups: null,
  search: "",
  sort: [],
  visible: [],
  moves: [],
  widths: [],
  pins: [],
  allOpen: null,
  folds: [],
  selection: null,
});

/**
 * The pairs with `key` last, or without it if there is no value.
 * @type {<Value>(pairs: [string, Value][], key: string, value?: Value) => [string, Value][]}
 */
export const withPair = (pairs, key, value) => {
  const others = pairs.filter((pair) => pair[0] !== key);
  return value === undefined ? others : [...others, [key, value]];
};

/**
 * Like `withPair`, except that flipping a switch back leaves no command behind.
 * @type {(pairs: [string, boolean][], key: string, value: boolean) => [string, boolean][]}
 */
export const flipped = (pairs, key, value) =>
  withPair(pairs, key, new Map(pairs).get(key) === !value ? undefined : value);

/** @type {(keys: SortKey[]) => string} */
export const sortCommand = (keys) =>
  keys.length
    ? "sort " + keys.map((key) => key.code + (key.descending ? " desc" : "")).join(", ")
    : "";

/**
 * Such as `1..4, 9`.
 * @param {string[]} ids
 */
export function listed(ids) {
  if (!ids.every((id) => /^\d{1,15}$/.test(id))) return ids.join(", ");
  /** @type {number[][]} */
  const runs = [];
  for (const id of ids.map(Number).sort((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.[1] === id - 1) run[1] = id;
    else runs.push([id, id]);
  }
  return runs.map(([low, high]) => low === high ? low : `${low}..${high}`).join(", ");
}

/**
 * What changes often and costs little comes last, because the kernel keeps the work of the
 * commands before it.
 * @param {Clicks} clicks
 */
export function commandsFor({ search, groups, selection, allOpen, ...clicks }) {
  const visibility = [true, false].map((shown) => {
    const codes = clicks.visible.filter((pair) => pair[1] === shown).map((pair) => pair[0]);
    return codes.length && `${shown ? "show" : "hide"} ${codes.join(", ")}`;
  });
  const sort = sortCommand(clicks.sort);
  const countedIn = sortCommand(selection?.sort ?? clicks.sort);
  const commands = [
    ...clicks.edits,
    ...clicks.filters.map(([, test]) => `where ${test}`),
    groups && `group ${groups.join(", ") || "none"}`,
    // A search reads the visible columns.
    ...(search ? [...visibility, `search ${JSON.stringify(search)}`] : []),
    countedIn,
    selection?.rows && `select rows ${selection.rows}`,
    sort !== countedIn && sort,
    ...(search ? [] : visibility),
    ...clicks.moves.map((move) => `move ${move.join(" ")}`),
    ...clicks.pins.map(([code, pinned]) => `column ${code}, pinned: ${pinned}`),
    ...clicks.widths.map(([code, width]) => `column ${code}, ideal: ${width}`),
    allOpen !== null && `${allOpen ? "expand" : "collapse"} all`,
    ...clicks.folds.map(([test, open]) => `${open ? "expand" : "collapse"} where ${test}`),
  ];
  if (selection?.ids.length) {
    const adding = selection.adds ? ", add: true" : "";
    commands.push(selection.unkeyed && "key none", `select ids ${listed(selection.ids)}${adding}`);
  } else if (selection && !selection.rows) commands.push("select none");
  return /** @type {string[]} */ (commands.filter(Boolean));
}

/** @type {(clicks: Clicks) => string} */
export const codeFor = (clicks) => commandsFor(clicks).map((command) => `| ${command}`).join("\n");

/**
 * Row numbers mean other rows once some have come or gone.
 * @param {Clicks} clicks
 */
export function forgetRowNumbers(clicks) {
  if (clicks.selection?.rows) clicks.selection = null;
}
