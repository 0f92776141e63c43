// Which clicks speak of a column, so that they can follow its new name or go when it goes.

/** @import { Clicks, Named, SortKey } from "../Table/types.js" */
/** @import { Table } from "../Table/table.js" */
/** @import { KernelSource } from "./source.js" */
import { noClicks } from "../Table/clicks.js";
import { quoted } from "../Table/spelling.js";

/** @typedef {(code: string) => string} Rewrite */

/** @type {(table: Table) => KernelSource} */
export const kernelOf = ({ source }) => {
  if (!source.tools) throw new Error("This table no longer has its kernel.");
  return /** @type {KernelSource} */ (source);
};

/**
 * The clicks that give the rows and columns which filters, groups and totals start from.
 * @type {(clicks: Clicks) => Clicks}
 */
export const editedOnly = ({ drill, renames, edits }) => ({ ...noClicks(), drill, renames, edits });

/**
 * The same, with the columns that keys add.
 * @type {(clicks: Clicks) => Clicks}
 */
export const keyedOnly = (clicks) => {
  const { groups, across, acrossOptions, firstAxis, dropsTotals } = clicks;
  return { ...editedOnly(clicks), groups, across, acrossOptions, firstAxis, dropsTotals };
};

const QUOTED_TEXT = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/su.source;
const TEXT_TOKEN = new RegExp(`[a-z]?(?:${QUOTED_TEXT})`, "su");
const QUOTED_NAME_TOKEN = /e?`(?:[^`]|``)*`/u;
// In an f-string: an escape, a doubled brace, or code in braces, which may hold texts of its own.
const ESCAPE_OR_CODE = `\\\\.|\\{\\{|\\{(?!\\{)(?:${QUOTED_TEXT}|\`[^\`]*\`|[^{}"'\`])*\\}`;
const F_STRING_TOKEN = new RegExp(
  ['"', "'"].map((quote) => `(?:fr?|rf)${quote}(?:${ESCAPE_OR_CODE}|[^\\\\{${quote}])*${quote}`)
    .join("|"),
  "su",
);
// A number or a `$value` is taken whole too, so that no name is found inside it.
const WORD_TOKEN = /\$?\p{XID_Continue}+(?:\.\p{XID_Continue}+)*/u;
const CODE_TOKEN = new RegExp(
  [F_STRING_TOKEN, TEXT_TOKEN, QUOTED_NAME_TOKEN, WORD_TOKEN].map((token) => token.source).join(
    "|",
  ),
  "gsu",
);

/**
 * The name that a column's code spells.
 * @param {string} code
 */
export function spelledName(code) {
  const [, hasEscapes, inside] = code.match(/^(e?)`(.*)`$/s) ?? [];
  if (inside === undefined) return code;
  const name = inside.replaceAll("``", "`");
  return hasEscapes ? JSON.parse(`"${name.replaceAll('"', '\\"')}"`) : name;
}

/**
 * Puts `to` wherever code reads the column `from`. A word before `(` or `:` is no column.
 * @type {(from: string, to: string) => Rewrite}
 */
const renaming = (from, to) => (code) =>
  code.replace(CODE_TOKEN, (token, start) => {
    if (/^(?:fr?|rf)["']/.test(token)) {
      const renamed = renaming(from, to);
      return token.replace(
        new RegExp(ESCAPE_OR_CODE, "gsu"),
        (part) => part.startsWith("{") ? renamed(part) : part,
      );
    }
    const isColumn = token === from || token === `\`${from}\``;
    return isColumn && !/^[(:]/.test(code[start + token.length] ?? "") ? to : token;
  });

/** @type {(item: Named, rewrite: Rewrite) => Named} */
const rewrittenItem = (item, rewrite) => ({
  ...item,
  code: rewrite(item.code),
  formula: item.formula && rewrite(item.formula),
  column: item.column && rewrite(item.column),
});

/** @type {(pair: [string, unknown], rewrite: Rewrite) => unknown} */
const rewrittenPair = ([code, value], rewrite) => [rewrite(code), value];

/**
 * For each list among the clicks, how to rewrite the code in one entry.
 * @type {Record<string, (entry: any, rewrite: Rewrite) => unknown>}
 */
const REWRITERS = {
  edits(edit, rewrite) {
    if (typeof edit === "string") return edit.replace(/ .*/s, rewrite);
    const [click, code, argument] = edit;
    return [click, rewrite(code), click === "derive" ? rewrite(argument) : argument];
  },
  filters: ([code, test, criterion], rewrite) => [rewrite(code), rewrite(test), criterion],
  groups: rewrittenItem,
  across: rewrittenItem,
  totals: rewrittenItem,
  sort: (key, rewrite) => ({ ...key, code: rewrite(key.code) }),
  moves: ([code, side, anchor], rewrite) => [rewrite(code), side, rewrite(anchor)],
  formats: rewrittenPair,
  titles: rewrittenPair,
  visible: rewrittenPair,
  widths: rewrittenPair,
  pins: rewrittenPair,
  folds: rewrittenPair,
  foldsAcross: rewrittenPair,
};

/** @type {(clicks: Clicks) => Record<string, any[] | null>} */
const listsIn = (clicks) => /** @type {any} */ (clicks);

/** @type {(clicks: Clicks, from: string, to: string) => void} */
export const renameInClicks = (clicks, from, to) => {
  const [lists, rewrite] = [listsIn(clicks), renaming(from, to)];
  for (const [name, rewritten] of Object.entries(REWRITERS)) {
    lists[name] &&= lists[name].map((entry) => rewritten(entry, rewrite));
  }
  /** @type {SortKey[]} */
  const counted = clicks.selection?.sort ?? [];
  for (const key of counted) key.code = rewrite(key.code);
  // A column of a cross-tab is named by a record, whose fields are keys.
  const [oldField, newField] = [from, to].map((code) => quoted(spelledName(code)));
  for (const key of [...clicks.sort, ...counted]) {
    key.at &&= key.at.replace(CODE_TOKEN, (token, start, at) => {
      const isField = at[start + token.length] === ":";
      return isField && token === from ? to : isField && token === oldField ? newField : token;
    });
  }
};

/**
 * The code of the column that an entry of the list `name` adds, if it adds one.
 * @type {(name: string, entry: any) => string | undefined}
 */
const columnAddedBy = (name, entry) => {
  if (name === "edits") return entry[0] === "derive" ? entry[1] : undefined;
  return entry.formula && entry.code !== entry.column ? entry.code : undefined;
};

/**
 * Drops every click that speaks of a column, and those that speak of what these added.
 * @type {(clicks: Clicks, code: string) => void}
 */
export const forgetColumn = (clicks, code) => {
  const [lists, erase] = [listsIn(clicks), renaming(code, "")];
  const added = [];
  for (const [name, rewritten] of Object.entries(REWRITERS)) {
    /** @param {unknown} entry */
    const speaks = (entry) => JSON.stringify(rewritten(entry, erase)) !== JSON.stringify(entry);
    const dropped = lists[name]?.filter(speaks) ?? [];
    lists[name] &&= lists[name].filter((entry) => !dropped.includes(entry));
    added.push(...dropped.map((entry) => columnAddedBy(name, entry)));
  }
  if (clicks.selection?.sort?.some((key) => key.code === code)) clicks.selection = null;
  for (const other of added) if (other && other !== code) forgetColumn(clicks, other);
};
