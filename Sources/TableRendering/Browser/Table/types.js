// What the kernel sends, as TableRendering/Live writes it. This file is never embedded.

/** @import { Table } from "./table.js" */

/**
 * A cell. One that has nothing but its text is sent as a string.
 * @typedef {object} Cell
 * @property {string} text
 * @property {string} [raw] The unformatted value, if it is not text and reads differently.
 * @property {boolean} [missing]
 * @property {boolean} [label] Whether the text names the row, and is no value of the column.
 * @property {boolean} [summary] Whether the text sums up a closed group, and is no value.
 * @property {string} [detail]
 * @property {string} [link]
 * @property {string} [badge]
 * @property {boolean} [check]
 * @property {boolean} [toggle]
 * @property {[number, number]} [bar]
 * @property {boolean} [negative]
 * @property {number} [heat]
 * @property {string[]} [spark] The SVG paths of a sparkline and of the dot at its end.
 * @property {string} [marks] Those of its footnotes.
 * @property {string} [color]
 * @property {string} [background]
 * @property {boolean} [bold]
 * @property {boolean} [italic]
 * @property {string} [icon]
 * @property {number} [span]
 */

/**
 * @typedef {object} Row
 * @property {(Cell | string)[]} cells
 * @property {"group" | "other" | "context" | "subtotal" | "more" | "total" | "fixed"} [kind]
 * Absent in a data row.
 * @property {string} [id] What `select ids` takes, as code.
 * @property {string} [test] What `expand where` takes, as code.
 * @property {number} [level]
 * @property {boolean} [open] Absent if there is nothing to open.
 * @property {boolean} [sealed] Whether only the kernel has the rows under it.
 * @property {boolean} [previewed] In a snapshot, whether a group shows only its first rows.
 * @property {number[]} [covers] In a snapshot, which of its rows are the groups in a subtotal.
 * @property {number} [order] In a snapshot, which subtotal it is, in the order of their commands.
 * @property {number} [count]
 * @property {boolean} [selected]
 * @property {string} [separator]
 */

/**
 * @typedef {object} Column
 * @property {string} code Its name as it is typed. Empty for the column of group keys.
 * @property {string} title
 * @property {string} [type]
 * @property {string} align
 * @property {string} [headerAlign]
 * @property {string} [verticalAlign]
 * @property {number} [minimum] In characters, as are the next two.
 * @property {number} [maximum]
 * @property {number} [ideal]
 * @property {number} [lines]
 * @property {string} [heading]
 * @property {boolean} [pinned]
 * @property {boolean} [sortable]
 * @property {boolean} [locked]
 * @property {boolean} [detail]
 * @property {boolean} [data] False if only a total defines it.
 * @property {boolean} [total] Whether a total is shown in it.
 * @property {Column[]} [levels]
 * @property {Heading[]} [headings] In a cross-tab, those above it, the outermost first.
 * @property {number} [place] Its place among all the columns beside the row headings, from 0.
 * @property {string} [at] What `at:` names its headings by, as code. Absent for the grand total.
 */

/**
 * @typedef {object} Heading
 * @property {number} id Columns share a heading if this is the same.
 * @property {string} title
 * @property {"other" | "subtotal" | "total"} [kind] Absent if it is a value of its key.
 * @property {string} [test] What `expand across where` takes, as code.
 * @property {boolean} [open] Absent if there is nothing to open.
 * @property {boolean} [sealed] Whether only the kernel can open or close it.
 */

/**
 * A cross-tab's first column holds the row headings. A page has a window of the others.
 * @typedef {object} Across
 * @property {Column[]} keys
 * @property {Column[]} totals Those that are shown under every heading.
 * @property {number} depth The longest path of headings.
 * @property {number} columnCount
 * @property {number} start The place of the window's first column.
 */

/**
 * Open groups show `rows` rows, and closed ones a summary. Unless a command asked for that, it is
 * `implicit`, and a bare `expand` or `collapse` would end it.
 * @typedef {{rows?: number, implicit?: boolean}} Preview
 */

/** @typedef {{code: string, descending: boolean, at?: string}} SortKey */

/**
 * @typedef {object} Style
 * @property {string} kind
 * @property {string} stripes
 * @property {boolean} [rounded]
 * @property {boolean} [separators]
 * @property {boolean} [header]
 * @property {number} [height] Rows before scrolling.
 * @property {string} [accent]
 * @property {boolean} [compact] Absent if it depends on the width.
 */

/**
 * A window of lines, with all else that the table shows.
 * @typedef {object} Page
 * @property {number} version
 * @property {string} [caption]
 * @property {string} [search]
 * @property {string} [searchTitle]
 * @property {Style} style
 * @property {"flat" | "groups" | "tree"} structure
 * @property {Column[]} columns
 * @property {Across} [across]
 * @property {Preview} [preview]
 * @property {{code: string, title: string, locked?: boolean}[]} hidden
 * @property {SortKey[]} sort
 * @property {Row[]} leading
 * @property {Row[]} rows
 * @property {Row[]} trailing
 * @property {number} start
 * @property {number} lineCount
 * @property {number} rowCount
 * @property {string} [tally] What stands in place of that, if only the first rows were counted.
 * @property {string[]} [footnotes]
 * @property {number} groupCount
 * @property {number} selectedCount
 * @property {boolean} [single] Whether only one row may be selected.
 * @property {number} [emptyCount] How many columns closed.js has left out.
 * @property {string} [partial] In a snapshot that lacks rows or columns, which of them it has.
 */

/**
 * @typedef {object} Profile
 * @property {string} missing A share, in words.
 * @property {string} summary
 * @property {number[]} bars
 * @property {string[]} [labels]
 */

/**
 * `ranks` has each column's sort order, and `unkeyed` says that ids are places in the source.
 * @typedef {Page & {
 *   ranks: (number | null)[][], profiles?: [string, Profile][], unkeyed?: boolean
 * }} Snapshot
 */

/**
 * @typedef {object} Selection
 * @property {string[]} ids
 * @property {boolean} [adds] Whether the ids add to `rows`, or else to the author's selection.
 * @property {string} [rows] What `select rows` takes.
 * @property {SortKey[]} [sort] The order in which `rows` were counted.
 * @property {boolean} [unkeyed]
 */

/**
 * An item of a command's list: a column, or a name for a formula. `column` is what it is made from.
 * @typedef {{code: string, formula?: string, column?: string}} Named
 */

/**
 * What a filter keeps, as the reader chose it.
 * @typedef {{kind: "values", excludes: boolean, values: {code: string, label: string}[]}
 *   | {kind: "range", low?: string, high?: string, excludesHigh?: boolean}
 *   | {kind: "contains", text: string}} Criterion
 */

/**
 * A look at the rows behind a total. `from` holds the clicks that led there, and `aside` those of
 * them that say nothing about these rows, until the reader goes back.
 * @typedef {{test: string | null, from: Clicks, aside: Partial<Clicks>}} Drill
 */

/**
 * All that the reader has changed. Pairs start with a column's code or a row's test.
 * @typedef {object} Clicks
 * @property {Drill | null} drill The rest was clicked after it.
 * @property {Named[]} renames They come first, so the rest has only the new names.
 * @property {(string | ["cast" | "derive", string, string])[]} edits What changed values, in order.
 * @property {[string, string, Criterion][]} filters Each with its test.
 * @property {Named[] | null} groups Null while the keys are the author's, as is the next.
 * @property {Named[] | null} across
 * @property {string[]} [acrossOptions] The author's, which new keys would otherwise reset.
 * @property {"rows" | "across" | "neither"} firstAxis Which is set first. No key may be on both,
 *   so to swap the author's, neither can be until one has been cleared.
 * @property {boolean} dropsTotals Whether the author's totals are removed.
 * @property {Named[]} totals
 * @property {[string, string][]} formats
 * @property {[string, string][]} titles
 * @property {string} search
 * @property {SortKey[]} sort
 * @property {[string, boolean][]} visible
 * @property {[string, "before" | "after", string][]} moves
 * @property {[string, number][]} widths
 * @property {[string, boolean][]} pins
 * @property {boolean | null} allOpen
 * @property {[string, boolean][]} folds
 * @property {Preview} [preview] The implicit one, which the folds must not end.
 * @property {boolean | null} allOpenAcross
 * @property {[string, boolean][]} foldsAcross
 * @property {Selection | null} selection
 */

/**
 * The range of cells that the reader has marked, if any.
 * @typedef {object} Ranging
 * @property {boolean} isSet
 * @property {boolean} hasSeveralCells
 * @property {boolean} isDragged Whether the button went down on a number, where a range can start.
 * @property {HTMLElement} sums What it adds up to.
 * @property {() => void} drop
 * @property {() => void} mark Marks those of its cells that are drawn.
 * @property {(line: number, column: number) => void} extend Moves the cursor, and stretches it there.
 * @property {() => void} takeAll
 * @property {() => void} copy Without a range, it copies the cell at the cursor.
 * @property {(event: MouseEvent, line: number, index: number) => boolean} press Follows a button
 *   that goes down on a cell, and says whether the cursor is then where it should be.
 */

/**
 * What only a table with a kernel can do.
 * @typedef {object} Tools
 * @property {Ranging} range
 * @property {(table: Table, at: Element) => Item[]} tableItems
 * @property {(table: Table, index: number, at: Element | DOMRect) => void} columnMenu
 * @property {(table: Table, line: number, index: number) => Item[][]} cellItems
 * @property {(table: Table, line: number, index: number) => void} edit
 * @property {(table: Table) => void} remove
 * @property {(table: Table, line: number, before: number) => void} reorder
 * @property {((table: Table) => void) | undefined} addToCell
 * @property {(table: Table, line: number, index: number) => void} [drill]
 * @property {(table: Table) => void} [shown] Called whenever clicks have given a new page.
 * @property {() => void} dispose
 * @property {() => void} [drawSteps] Called whenever the commands have been written out.
 * @property {(column: Column, profile: Profile | undefined) => HTMLElement} [drawProfile]
 */

/**
 * Where rows come from: the snapshot, or the kernel.
 * @typedef {object} Source
 * @property {(
 *   clicks: Clicks, start: number, count: number, columns?: {start: number, count: number},
 *   isWhole?: boolean
 * ) => Promise<Page>} page `columns` are places in a cross-tab. Long text is cut unless `isWhole`.
 * @property {(clicks: Clicks) => Promise<Page>} selection The selected rows, under their groups.
 * @property {(clicks: Clicks, code: string) => Promise<Profile | undefined>} [profile]
 * @property {Tools} [tools]
 */

/**
 * A line of a menu.
 * @typedef {object} Item
 * @property {string} label
 * @property {() => unknown} [run]
 * @property {string | false} [off] Why it can't be chosen.
 * @property {boolean} [checked]
 * @property {(button: HTMLElement, leave: () => void) => void} [adopt] Makes it open a submenu.
 */

export {};
