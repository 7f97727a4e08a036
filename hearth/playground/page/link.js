// A link holds the program, seed, parameters and rerolls after its #, which no server sees.

const LONGEST_PROGRAM = 1 << 20;

async function piped(bytes, stream) {
  const reader = new Blob([bytes]).stream().pipeThrough(stream).getReader();
  const chunks = [];
  for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
    if ((size += next.value.length) > LONGEST_PROGRAM) throw new Error("its program is larger than 1 MB");
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** `source` is left out for an example that is as it came. */
export async function fragmentFor({ example, source, seed, typed, rerolls }) {
  const fields = new URLSearchParams({ example, seed });
  if (Object.keys(typed).length) fields.set("with", JSON.stringify(typed));
  if (rerolls.length) fields.set("rerolls", JSON.stringify(rerolls));
  if (source !== undefined) {
    const packed = await piped(new TextEncoder().encode(source), new CompressionStream("deflate"));
    fields.set("code", btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join("")));
  }
  return `#${fields}`;
}

/** Throws if the link was cut short or altered. */
export async function linked(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const typed = Object.entries(JSON.parse(fields.get("with") ?? "{}")).map(([name, text]) => [name, String(text)]);
  const rerolls = JSON.parse(fields.get("rerolls") ?? "[]").map(([id, seed]) => [String(id), String(seed)]);
  const state = { example: fields.get("example"), seed: fields.get("seed") ?? "0", typed: Object.fromEntries(typed), rerolls };
  if (fields.has("code")) {
    const packed = Uint8Array.from(atob(fields.get("code")), (letter) => letter.charCodeAt(0));
    state.source = new TextDecoder().decode(await piped(packed, new DecompressionStream("deflate")));
  }
  return state;
}
