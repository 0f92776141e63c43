// The script in an HTML output. Each output must carry the table code, since a client may give it a
// frame of its own, so the code comes compressed and a page unpacks it once.

/** @param {{name: string, size: number, digits: string, packed: string}} settings */
export async function start({ name, size, digits, packed }) {
  const parent = document.currentScript?.parentElement;
  const unpack = async () => {
    // Five digits of base 85 hold four bytes.
    const bytes = new Uint8Array(size).map((_, place) => {
      const start = 5 * (place >> 2);
      const number = [...packed.slice(start, start + 5)]
        .reduceRight((sum, digit) => 85 * sum + digits.indexOf(digit), 0);
      return number >> 8 * (place % 4);
    });
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const script = document.createElement("script");
    script.textContent = await new Response(stream).text();
    document.head.append(script);
  };
  if (!Reflect.has(globalThis, name)) Reflect.set(globalThis, name, unpack());
  await Reflect.get(globalThis, name);
  // VS Code and jQuery run a copy of this script somewhere else, so its table must be looked for.
  const isInPlace = parent?.matches(".rowan-table");
  for (const host of isInPlace && parent ? [parent] : document.querySelectorAll(".rowan-table")) {
    const json = host.querySelector(":scope>script");
    if (Reflect.has(host, name) || !json?.nextElementSibling?.textContent?.includes(name)) continue;
    Reflect.set(host, name, true);
    Reflect.get(globalThis, `${name}:draw`)(host, json.textContent);
  }
}
