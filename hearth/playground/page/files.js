// Files in and out: drops, downloads, and the pictures of a resource pack.

import { html } from "./dom.js";
import { Refusal } from "./engine.js";

const LARGEST_FILE = 256 << 20;
const [LARGEST_TEXTURE, MOST_PIXELS] = [128, 1 << 24];
const KINDS = { schematic: /\.(litematic|schem|nbt)$/i, companion: /\.hearth$/i, pack: /\.(zip|jar)$/i };

/** The name and bytes of the schematic, the companion and the pack among some files. */
export async function sorted(files) {
  const found = {};
  for (const file of files) {
    const kind = Object.keys(KINDS).find((each) => KINDS[each].test(file.name));
    if (!kind) throw new Refusal(`${file.name} is no .litematic, .schem, .nbt, .hearth, .zip or .jar file.`);
    if (file.size > LARGEST_FILE) throw new Refusal(`${file.name} is past the limit of ${LARGEST_FILE >> 20} MB.`);
    if (found[kind]) throw new Refusal(`Open one ${kind} at a time.`);
    found[kind] = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  }
  return found;
}

export function onDrop(handle) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  // It is caught on its way down, or the editor would take the file as text.
  const drop = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.remove("dropping");
    handle([...event.dataTransfer.files]);
  };
  addEventListener("drop", drop, { capture: true });
}

export function save(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The first square of a PNG as RGBA, or nothing if it is no picture of a fit size. */
async function pixelsOf(png) {
  const header = new DataView(png.buffer);
  if (png.length < 24 || header.getUint32(16) * header.getUint32(20) > MOST_PIXELS) return new Uint8Array();
  const image = await createImageBitmap(new Blob([png]), { colorSpaceConversion: "none" }).catch(() => null);
  if (!image) return new Uint8Array();
  const side = Math.min(image.width, LARGEST_TEXTURE);
  const context = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
  context.imageSmoothingEnabled = false;
  context.drawImage(image, 0, 0, image.width, Math.min(image.width, image.height), 0, 0, side, side);
  return new Uint8Array(context.getImageData(0, 0, side, side).data.buffer);
}

export async function decodePack(engine) {
  for (let decoded = []; ; ) {
    const wanted = Object.entries((await engine.call("pictures_wanted", Object.fromEntries(decoded))).wanted);
    if (!wanted.length) return;
    decoded = await Promise.all(wanted.map(async ([location, png]) => [location, await pixelsOf(png)]));
  }
}
