// A view's state as a URL fragment: `#grammar?sentence=Sam+slept`, or compressed if that is long.

const LONGEST_PLAIN = 2000;
const LONGEST = 1_000_000; // Firefox opens no longer address.
const PACKED = "packed";

const through = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

/** Return the fragment, or null if the state is too long for one. */
export async function written(route, state) {
  const query = String(new URLSearchParams(state));
  if (query.length <= LONGEST_PLAIN) return `#${route}${query && "?"}${query}`;
  const bytes = new Uint8Array(
    await through(query, new CompressionStream("deflate")).arrayBuffer(),
  );
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const packed = text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return packed.length <= LONGEST ? `#${route}?${PACKED}=${packed}` : null;
}

export const routeOf = (fragment) => fragment.slice(1).split("?")[0];

/** Return the state in a fragment. Rejects if it was cut short. */
export async function stateOf(fragment) {
  let query = new URLSearchParams(fragment.slice(1 + routeOf(fragment).length));
  if (query.has(PACKED)) {
    const text = atob(query.get(PACKED).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0));
    query = new URLSearchParams(await through(bytes, new DecompressionStream("deflate")).text());
  }
  return Object.fromEntries(query);
}
