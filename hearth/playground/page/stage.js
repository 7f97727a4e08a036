// The scene on show: its view, cutaway, walk and selection. It asks Python, and knows nothing of the editor.

import { placeIn } from "./blocks.js";
import { Diagram } from "./diagram.js";
import { byId, spaced, tabs } from "./dom.js";
import { decodePack } from "./textures.js";
import { blockDetails, chosenDetails, faultList, invitation } from "./inspector.js";
import { View } from "./view.js";
import { Walk } from "./walk.js";

const HELP = matchMedia("(pointer: coarse)").matches
  ? { orbit: "Drag to turn, pinch to zoom, tap a block.", walk: "Hold the arrows to walk, and drag to look. Doors let you through." }
  : {
      orbit: "Drag to turn, scroll to zoom, click a block. By keyboard: arrows, + and −, and Enter for the middle block.",
      walk: "W A S D or arrows to walk, drag to look, Space to jump, Esc to leave. Doors let you through.",
    };
const NEAR_A_FAULT = 10;

export class Stage {
  /** What Python said of the scene that it holds; null when it holds none. */
  result = null;
  #block = null;
  #chosen = null;

  /** `attempt` runs a question and reports its failure. `rerollOf(id)` gives a handler, or null. */
  constructor(engine, { attempt, rerollOf }) {
    Object.assign(this, { engine, attempt, rerollOf, showTab: tabs(byId("tabs")) });
    this.view = new View(byId("canvas"), { onPick: (at) => this.result && attempt(() => this.inspect(at)) });
    this.walk = new Walk(this.view, byId("pad"));
    this.diagram = new Diagram(byId("composition"), { onChoose: (id) => attempt(() => this.#choose(id)) });
    byId("walk").addEventListener("click", () => attempt(() => this.#setWalking(!this.walk.active)));
    byId("canvas").addEventListener("keydown", ({ key }) => key === "Escape" && this.walk.active && this.#setWalking(false));
    byId("home").addEventListener("click", () => this.#setWalking(false));
    byId("cut").addEventListener("input", () => this.#showCut());
    byId("cut").addEventListener("change", () => attempt(() => this.#closeCut()));
    byId("caption").addEventListener("click", () => byId("tabs").scrollIntoView());
    this.forget();
    byId("help").textContent = HELP.orbit;
  }

  /** Python has lost the scene. The picture stays, but nothing can be asked of it. */
  forget() {
    this.result = this.#block = this.#chosen = null;
    byId("caption").textContent = "";
    byId("walk").disabled = !this.walk.active;
    byId("inspector").replaceChildren(invitation("Run a program, or drop a saved scene here."));
    byId("composition").replaceChildren(invitation("Run a program to see what it is made of."));
  }

  /** With `same`, it is the scene that was there, redrawn or edited: the camera, cut and selection stay. */
  async show(result, same = false) {
    const [block, chosen, filled] = [this.#block, this.#chosen?.id, result.materials.length > 0 || result.counts?.blocks > 0];
    this.forget();
    this.result = result;
    if (filled) await decodePack(this.engine);
    this.view.show(filled ? await this.engine.call("quads") : null, result.bounds);
    for (const id of ["walk", "home", "cut"]) byId(id).disabled = !filled;
    const cut = same ? this.#cut : null;
    Object.assign(byId("cut"), { min: result.bounds[1], max: result.bounds[4], value: cut ?? result.bounds[4] });
    this.#showCut();
    if (filled && (!same || this.walk.active)) await this.#setWalking(false);
    await this.#closeCut();
    if (result.nodes) this.diagram.show(result.nodes);
    else byId("composition").replaceChildren(invitation("Drop its .hearth companion too, to see what it is made of."));
    byId("inspector").replaceChildren(invitation(`Click any block to see ${result.nodes ? "which window, wall and house it belongs to" : "its state"}.`));
    this.showFaults(result);
    if (same && block && placeIn(result.bounds, ...block.at) >= 0) {
      this.#block = { at: block.at, ...(await this.engine.call("block", ...block.at)) };
      // A reroll may have moved the block, and the component is still wanted for the next.
      const lost = result.nodes?.find(([id]) => id === chosen && !this.#block.chain.some((link) => link.id === id));
      if (lost) this.#block.related.unshift({ id: chosen, kind: "was rerolled", via: chosen });
    }
    if (same && result.nodes?.some(([id]) => id === chosen)) await this.#choose(chosen);
  }

  showFaults({ outcome, faults }) {
    const locate = (at) => this.view.lookAt([...at.map((each) => each - NEAR_A_FAULT), ...at.map((each) => each + NEAR_A_FAULT)]);
    byId("faults").hidden = !faults.length;
    byId("faults").replaceChildren(...faultList(outcome === "invalid" ? "Faults" : "Why it was refused", faults, locate));
    this.view.markFaults(faults.map(({ at }) => at).filter(Boolean));
  }

  /** Inspect the position that is typed. */
  async locate() {
    const at = byId("position").value.split(/[\s,]+/).filter(Boolean).map(Number);
    const bounds = this.result?.bounds;
    const found = bounds && at.length === 3 && at.every(Number.isInteger) && placeIn(bounds, ...at) >= 0;
    const range = bounds && `Give three whole numbers from ${bounds.slice(0, 3).join(" ")} to ${bounds.slice(3).join(" ")}.`;
    byId("lost").textContent = found ? "" : (range ?? "There is no scene yet.");
    if (found) await this.inspect(at);
  }

  async inspect(at) {
    this.#block = { at, ...(await this.engine.call("block", ...at)) };
    this.view.markBlock(at);
    this.showTab("block");
    // On a phone the details are far below.
    const kinds = this.#block.chain.map(({ type }) => type.split(".")[0]);
    byId("caption").textContent = this.walk.active ? "" : `${[spaced(this.#block.state.split("[")[0]), ...kinds].join(" › ")} ↓`;
    await this.#choose(this.#block.chain[0]?.id ?? "");
  }

  async #choose(id) {
    this.#chosen = id ? { id, ...(await this.engine.call("component", id)) } : null;
    const details = () => this.#chosen && chosenDetails(this.#chosen, this.rerollOf(id));
    if (!byId("cut").disabled) this.view.highlight(this.#chosen?.cells ?? []);
    if (this.result.nodes) this.diagram.focus(id, details());
    if (!this.#block) return;
    const [holder, onChoose] = [byId("inspector"), (other) => this.attempt(() => this.#choose(other))];
    const hadFocus = holder.contains(document.activeElement);
    holder.replaceChildren(...blockDetails(this.#block, { chosen: id, details: details(), onChoose }));
    if (hadFocus) holder.querySelector("[aria-current=true]")?.focus();
  }

  get #cut() {
    const { value, max } = byId("cut");
    return value === max ? null : Number(value);
  }

  #showCut() {
    this.view.cutAbove(this.#cut);
    byId("height").textContent = this.#cut === null ? "off" : `y ${this.#cut}`;
  }

  async #closeCut() {
    const y = this.#cut;
    if (y === null || !this.result) return;
    const lid = await this.engine.call("lid", y);
    if (y === this.#cut) this.view.closeWith(lid);
  }

  async #setWalking(walking) {
    if (walking) this.walk.begin(await this.engine.call("obstacles"), this.result.start);
    else this.walk.end();
    if (walking) byId("canvas").focus();
    else this.view.lookAt();
    byId("walk").setAttribute("aria-pressed", walking);
    byId("caption").textContent = "";
    byId("pad").hidden = !walking;
    byId("help").textContent = walking ? HELP.walk : HELP.orbit;
  }
}
