// The script in an HTML output. Each output must carry the table code, since a client may give it a
// frame of its own, so the code comes compressed and a page unpacks it once.

/** @param {{name: string, packed: string}} settings */
export async function start({ name, packed }) {
  const host = document.currentScript?.parentElement;
  const json = document.currentScript?.previousElementSibling?.textContent;
  const unpack = async () => {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const script = document.createElement("script");
    script.textContent = await new Response(stream).text();
    document.head.append(script);
  };
  if (!Reflect.has(globalThis, name)) Reflect.set(globalThis, name, unpack());
  await Reflect.get(globalThis, name);
  if (host && json) Reflect.get(globalThis, `${name}:draw`)(host, json);
}
