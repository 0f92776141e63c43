// The dialog in which a column's filter is chosen.

/** @import { Clicks, Criterion } from "../Table/types.js" */
/** @import { Table } from "../Table/table.js" */
/** @import { KernelSource } from "./source.js" */
import { commandsFor } from "../Table/clicks.js";
import { box, button, counted, element, grouped } from "../Table/dom.js";
import { popUp } from "../Table/menus.js";
import { clickedKeys } from "./commands.js";
import { isAboutMissing, missingCriterion, setFilter } from "./filters.js";
import { fieldsAfter, hasCode } from "./layout.js";
import { editedOnly, keyedOnly } from "./references.js";

/**
 * A column's commonest values, counted among the rows that the other filters leave.
 * @typedef {{values: {code: string, label: string, count: number}[], others: number}} ValueList
 */

/**
 * The part of the dialog for one kind of filter.
 * @typedef {{node: HTMLElement, criterion: () => Criterion | undefined}} FilterForm
 */

/**
 * What a form needs. `ask` puts a question about the column, without its own filter.
 * @typedef {object} FilterContext
 * @property {Table} table
 * @property {Criterion | undefined} current
 * @property {(ask: string, details?: object) => Promise<any>} ask
 */

/** @type {(text: string, count: string) => [HTMLElement, HTMLInputElement]} */
const checkLine = (text, count) => {
  const input = element("input", "", { type: "checkbox" });
  return [element("label", "", {}, input, box("text", text), box("count", count)), input];
};

/** A list of values to tick, which a search narrows. @type {(context: FilterContext) => Promise<FilterForm>} */
const valuesForm = async ({ table, current, ask }) => {
  const finder = element("input", "", {
    type: "search",
    placeholder: "Find a value",
    "aria-label": "Find a value",
  });
  const [allLine, all] = checkLine("All", "");
  const list = box("choices");
  const old = current?.kind === "values" ? current : { excludes: true, values: [] };
  /** Whether a value is kept, unless it is among the `exceptions`. */
  let isKept = old.excludes;
  const exceptions = new Map(old.values.map((value) => [value.code, value]));
  /** @type {ValueList} */
  let listed = await ask("values");
  let searched = "";

  /** @param {{code: string}} value */
  const keeps = ({ code }) => isKept !== exceptions.has(code);
  /** @type {(value: {code: string, label: string}, kept: boolean) => void} */
  const choose = ({ code, label }, kept) => {
    if (kept === isKept) exceptions.delete(code);
    else exceptions.set(code, { code, label });
  };
  const markAll = () => {
    all.checked = listed.values.every(keeps);
    all.indeterminate = !all.checked && listed.values.some(keeps);
  };
  const draw = () => {
    list.replaceChildren(...listed.values.map((value) => {
      const [line, input] = checkLine(value.label, grouped(value.count));
      line.classList.toggle("absent", !value.count);
      input.checked = keeps(value);
      input.onchange = () => {
        choose(value, input.checked);
        markAll();
      };
      return line;
    }));
    if (listed.others) list.append(box("detail", `and ${counted(listed.others, "rarer value")}`));
    if (!listed.values.length) list.append(box("detail", "No value matches"));
    markAll();
  };
  all.onchange = () => {
    if (searched) { for (const value of listed.values) choose(value, all.checked); }
    else {
      isKept = all.checked;
      exceptions.clear();
    }
    draw();
  };
  finder.oninput = () =>
    table.attempt(async () => {
      if (searched === finder.value) return;
      searched = finder.value;
      listed = await ask("values", { text: searched });
      draw();
    });
  draw();

  /** @type {FilterForm["criterion"]} */
  const criterion = () => {
    const values = listed.values.map(({ code, label }) => ({ code, label }));
    const [kept, dropped] = [values.filter(keeps), values.filter((value) => !keeps(value))];
    // As in a spreadsheet, searching for some of "All" keeps only what was found.
    if (searched && isKept) {
      if (listed.others && !dropped.length) return { kind: "contains", text: searched };
      return { kind: "values", excludes: false, values: kept };
    }
    if (searched || listed.others) {
      return { kind: "values", excludes: isKept, values: [...exceptions.values()] };
    }
    const excludes = dropped.length < kept.length;
    return { kind: "values", excludes, values: excludes ? dropped : kept };
  };
  return { node: box("", finder, allLine, list), criterion };
};

/** @type {(context: FilterContext) => Promise<FilterForm>} */
const rangeForm = async ({ current, ask }) => {
  const ends = await ask("ends");
  const old = current?.kind === "range" ? current : undefined;
  const inputs = ["From", "To"].map((label, index) =>
    element("input", "", {
      "aria-label": label,
      placeholder: ends[index],
      value: index ? old?.high : old?.low,
    })
  );
  return {
    node: box("bounds", inputs[0], "and", inputs[1]),
    criterion() {
      const [low, high] = inputs.map((input) => input.value.trim());
      return { kind: "range", low, high, excludesHigh: old?.excludesHigh && high === old.high };
    },
  };
};

/** @type {(context: FilterContext) => FilterForm} */
const containsForm = ({ current }) => {
  const value = current?.kind === "contains" ? current.text : "";
  const input = element("input", "", { "aria-label": "Text", value });
  return {
    node: box("", input),
    criterion: () => input.value ? { kind: "contains", text: input.value } : undefined,
  };
};

/** @type {Record<string, [string, (context: FilterContext) => FilterForm | Promise<FilterForm>]>} */
const FILTER_KINDS = {
  range: ["is between", rangeForm],
  values: ["is one of", valuesForm],
  contains: ["contains", containsForm],
  missing: ["is missing", () => ({ node: box(""), criterion: () => missingCriterion(false) })],
  present: ["is not missing", () => ({ node: box(""), criterion: () => missingCriterion(true) })],
};

/** @type {(criterion: Criterion) => string} */
const filterKindOf = (criterion) => {
  if (criterion.kind !== "values" || !isAboutMissing(criterion)) return criterion.kind;
  return criterion.excludes ? "present" : "missing";
};

/**
 * Asks about a column, among the rows that the search and the other columns' filters leave.
 * @type {(source: KernelSource, clicks: Clicks, code: string) => FilterContext["ask"]}
 */
const askingAbout = (source, clicks, code) => {
  const filters = clicks.filters.filter(([subject]) => subject !== code);
  const others = { ...clicks, filters, sort: [], selection: null };
  // Without filters, but with the keys, since the column may be one that they add.
  const addsKey = clickedKeys(clicks).some((key) => key.code === code && key.column !== code);
  const unfiltered = commandsFor(addsKey ? keyedOnly(clicks) : editedOnly(clicks));
  return (ask, details) => source.ask(ask, others, { column: code, unfiltered, ...details });
};

/**
 * `leave` gives the focus back once the dialog is done.
 * @type {(
 *   source: KernelSource, table: Table, column: {code: string, title: string}, anchor: Element,
 *   leave?: () => void
 * ) => void}
 */
export const openFilter = (source, table, { code, title }, anchor, leave = () => table.focus()) =>
  table.attempt(async () => {
    const { clicks } = table;
    const field = (await fieldsAfter(table, clicks)).columns.find(hasCode(code));
    if (!field) throw new Error("Only a column of the data can be filtered here.");
    const current = clicks.filters.find(([subject]) => subject === code)?.[2];
    const context = { table, current, ask: askingAbout(source, clicks, code) };

    const offered = Object.keys(FILTER_KINDS).filter((kind) =>
      ({ range: field.hasRange, contains: field.type === "text" })[kind] ?? true
    );
    // A key's periods and bands are few, and are picked as values are.
    const isKey = clickedKeys(clicks).some(hasCode(code));
    const kinds = element(
      "select",
      "",
      { "aria-label": "Kind of filter" },
      ...offered.map((kind) => element("option", "", { value: kind }, FILTER_KINDS[kind][0])),
    );
    kinds.value = current ? filterKindOf(current) : isKey ? "values" : offered[0];
    kinds.value ||= "values";
    let chosen = await FILTER_KINDS[kinds.value][1](context);

    /** @param {() => Criterion | undefined} criterion */
    const apply = (criterion) => {
      leave();
      table.change((clicks) => setFilter(table, clicks, code, criterion()));
    };
    const form = element(
      "form",
      "popup filter",
      { role: "dialog", "aria-label": `Filter by ${title}` },
      box("subject", box("text", title), kinds),
      chosen.node,
      box(
        "buttons",
        button("Clear", () => apply(() => undefined)),
        element("button", "", {}, "Apply"),
      ),
    );
    kinds.onchange = () =>
      table.attempt(async () => {
        const old = chosen.node;
        chosen = await FILTER_KINDS[kinds.value][1](context);
        // The dialog would close if the focus went with the old form.
        if (old.matches(":focus-within")) kinds.focus();
        old.replaceWith(chosen.node);
        // A taller form must still end on the screen.
        const room = innerHeight - form.offsetHeight - 4;
        form.style.top = `${Math.max(4, Math.min(form.offsetTop, room))}px`;
      });
    form.onsubmit = (event) => {
      event.preventDefault();
      apply(() => chosen.criterion());
    };
    popUp(table, form, anchor.isConnected ? anchor : table.frame, leave);
    (form.querySelector("input") ?? kinds).focus();
  });
