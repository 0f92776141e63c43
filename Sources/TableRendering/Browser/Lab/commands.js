// The commands for all of a live table's clicks, those that only a kernel can follow among them.

/** @import { Clicks, Named } from "../Table/types.js" */
/** @import { Click } from "../Table/spelling.js" */
import { ifAny, viewing } from "../Table/clicks.js";
import { inOrder, spell } from "../Table/spelling.js";

/** @type {(items: Named[]) => string[]} */
export const itemsOf = (items) =>
  items.map(({ code, formula }) => formula ? spell("named", code, formula) : code);

/**
 * The keys that clicks have given to either axis.
 * @type {(clicks: Clicks) => Named[]}
 */
export const clickedKeys = ({ groups, across }) => [...groups ?? [], ...across ?? []];

/**
 * The clicks that only a kernel can follow.
 * @type {(clicks: Clicks) => Click[]}
 */
const analysing = (clicks) => {
  const { groups, across, acrossOptions = [], firstAxis } = clicks;
  const made = ifAny("rename", itemsOf(clicks.renames));
  for (const edit of clicks.edits) made.push(typeof edit === "string" ? ["edit", edit] : edit);
  const added = clickedKeys(clicks).filter((key) => key.code !== key.column);
  for (const [code, test] of clicks.filters) {
    made.push([added.some((key) => key.code === code) ? "keyFilter" : "filter", test]);
  }
  /** @type {Click[]} */
  const axes = [];
  if (groups) axes.push(groups.length ? ["group", itemsOf(groups)] : ["ungroup"]);
  if (across?.length) axes.push(["across", [...itemsOf(across), ...acrossOptions]]);
  else if (across) axes.push(["noAcross"]);
  if (firstAxis === "neither") made.push(["noAcross"]);
  made.push(...firstAxis === "across" ? axes.reverse() : axes);
  if (clicks.dropsTotals) made.push(["noTotals"]);
  made.push(...ifAny("total", itemsOf(clicks.totals)));
  for (const pair of clicks.formats) made.push(["format", ...pair]);
  for (const pair of clicks.titles) made.push(["retitle", ...pair]);
  return made;
};

/**
 * A click for each command, in order. `drills` says how many drills have been made since.
 * @type {(clicks: Clicks, drills?: number) => {click: Click, drills: number}[]}
 */
export const stepsFor = (clicks, drills = 0) => {
  const { drill } = clicks;
  const made = [...analysing(clicks), ...viewing(clicks)];
  const own = inOrder(made);
  if (drill) own.unshift(drill.test ? ["drill", drill.test] : ["drillAll"]);
  const earlier = drill ? stepsFor(drill.from, drills + 1) : [];
  return [...earlier, ...own.map((click) => ({ click, drills }))];
};

/** @type {(clicks: Clicks) => Click[]} */
export const liveClicksInOrder = (clicks) => stepsFor(clicks).map(({ click }) => click);
