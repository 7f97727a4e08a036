// The seed, and a control for each parameter of the program's `build`.

import { html, spaced } from "./dom.js";
import { Refusal } from "./engine.js";

export const LARGEST_SEED = 2n ** 64n - 1n;

/** Seeds stay text, since a number would be rounded. */
export function seedIn(input) {
  const text = input.value.trim();
  const valid = /^[0-9]+$/.test(text) && BigInt(text) <= LARGEST_SEED;
  input.setAttribute("aria-invalid", !valid);
  if (!valid) throw new Refusal(`A seed is a whole number from 0 to ${LARGEST_SEED}.`);
  return String(BigInt(text));
}

export const anySeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0] % 1_000_000);

export class Parameters {
  #shown = [];

  constructor(holder) {
    this.holder = holder;
  }

  /** What is typed in each control, by name. One left empty takes the program's default. */
  get typed() {
    return Object.fromEntries(this.#shown.map(({ name, control }) => [name, control.value.trim()]).filter(([, text]) => text));
  }

  get options() {
    const { typed } = this;
    const given = this.#shown.filter(({ name }) => Object.hasOwn(typed, name));
    return Object.fromEntries(given.map(({ name, kind }) => [name, valueOf(name, kind, typed[name])]));
  }

  show(parameters, typed = this.typed) {
    const description = JSON.stringify([parameters, typed]);
    if (description === JSON.stringify([this.parameters, this.typed])) return;
    this.parameters = parameters;
    this.#shown = parameters.map((parameter) => ({ ...parameter, control: controlFor(parameter) }));
    for (const { name, control } of this.#shown) control.value = Object.hasOwn(typed, name) ? typed[name] : "";
    const label = ({ name, control }) => html("label", {}, spaced(name).replace(/^./, (first) => first.toUpperCase()), control);
    this.holder.replaceChildren(...this.#shown.map(label));
  }
}

function controlFor({ name, kind, default: usual, choices, required }) {
  const option = (value, text = value) => html("option", { value }, text);
  const byDefault = required ? "required" : usual === null ? "any" : kind === "flag" ? (usual ? "yes" : "no") : String(usual);
  if (kind === "flag") {
    const others = ["yes", "no"].filter((each) => each !== byDefault);
    return html("select", { name }, option("", byDefault), others.map((each) => option(each)));
  }
  if (choices) return html("select", { name }, option("", byDefault), choices.map((each) => option(each)));
  return html("input", { name, placeholder: byDefault, autocomplete: "off" });
}

function valueOf(name, kind, text) {
  if (kind === "text") return text;
  if (kind === "flag") return text === "yes";
  const number = Number(text);
  if (kind === "integer" ? Number.isSafeInteger(number) : Number.isFinite(number)) return number;
  throw new Refusal(`${name} takes ${kind === "integer" ? "a whole number" : "a number"}, not "${text}".`);
}
