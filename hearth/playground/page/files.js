// Files in and out: drops and downloads.

import { html } from "./dom.js";
import { Refusal } from "./engine.js";

const LARGEST_FILE = 256 << 20;
const KINDS = { schematic: /\.(litematic|schem|schematic|nbt)$/i, companion: /\.hearth$/i, pack: /\.(zip|jar)$/i };

/** The name and bytes of the schematic, the companion and the pack among some files. */
export async function byKind(files) {
  const found = {};
  for (const file of files) {
    const kind = Object.keys(KINDS).find((each) => KINDS[each].test(file.name));
    if (!kind) throw new Refusal(`${file.name} is no .litematic, .schem, .schematic, .nbt, .hearth, .zip or .jar file.`);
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

const stem = ({ name }) => name.slice(0, name.lastIndexOf("."));

/** The two files of a scene may come one after the other, so the odd one waits for its partner. */
export class Pairing {
  #waiting = {};

  with({ schematic, companion }) {
    const partner = (kind, other) => (this.#waiting[kind] && stem(this.#waiting[kind]) === stem(other) ? this.#waiting[kind] : undefined);
    const pair = { schematic: schematic ?? partner("schematic", companion), companion: companion ?? partner("companion", schematic) };
    this.#waiting = pair.schematic && pair.companion ? {} : pair;
    return pair;
  }
}
