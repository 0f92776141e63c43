// A payload may be hostile, so it reaches the page only as text, numbers and checked colours.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Record<string, unknown>} [attributes]
 * @param {(Node | string | false | undefined)[]} children
 */
export function element(tag, className, attributes = {}, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  setAttributes(node, attributes);
  for (const child of children) if (child) node.append(child);
  return node;
}

/** @type {(className: string, ...children: (Node | string | false | undefined)[]) => HTMLElement} */
export const box = (className, ...children) => element("div", className, {}, ...children);

/** @type {(node: Element, attributes: Record<string, unknown>) => void} */
export const setAttributes = (node, attributes) => {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) node.removeAttribute(name);
    else node.setAttribute(name, `${value}`);
  }
};

/** @type {(label: string, run: (button: HTMLElement) => unknown) => HTMLButtonElement} */
export const button = (label, run) => {
  const node = element("button", "", { type: "button" }, label);
  node.onclick = () => run(node);
  return node;
};

/** @type {(event: Event, selector: string) => HTMLElement | null} */
export const closest = (event, selector) => /** @type {Element} */ (event.target).closest(selector);

/** @type {(color: string | undefined) => string} */
export const safeColor = (color = "") => /^#[0-9a-f]{6,8}$/.test(color) ? color : "";

/** @type {(number: number, low: number, high: number) => number} */
export const clamp = (number, low, high) => Math.max(low, Math.min(number, high));

/** @type {(number: number) => string} */
export const grouped = (number) => Number(number).toLocaleString("en");

/** @type {(number: number, noun: string) => string} */
export const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Pages served without TLS, and some frames, have only the older way.
    document.addEventListener("copy", (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    }, { once: true, capture: true });
    if (!document.execCommand("copy")) throw new Error("the browser refused to copy");
  }
}
