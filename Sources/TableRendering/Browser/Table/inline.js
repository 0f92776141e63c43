// The table code in an HTML output, once loader.js has unpacked it.

import { Table, whenNear } from "./table.js";

/** @param {{name: string, css: string}} settings */
export function start({ name, css }) {
  /** @type {(host: HTMLElement, json: string) => void} */
  const draw = (host, json) => whenNear(host, () => host.shadowRoot ?? new Table(host, json, css));
  Reflect.set(globalThis, `${name}:draw`, draw);
}
