// A first-person walk among the library's collision boxes. Doors count as open.

import { placeIn } from "./blocks.js";

const [HALF_WIDTH, HEIGHT, EYE, STEP] = [0.3, 1.8, 1.62, 0.6];
const [SPEED, CLIMB, JUMP, GRAVITY, TURN, DRAG] = [4.3, 2.5, 8.6, 30, 2, 0.004];
const TICK = 1 / 60;
const KEYS = ["KeyW", "KeyA", "KeyS", "KeyD", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "PageUp", "PageDown", "Space"];

export class Walk {
  #held = new Set();
  #world = null;

  constructor(view, pad) {
    this.view = view;
    const { canvas } = view;
    canvas.addEventListener("keydown", (event) => {
      if (!this.active || !KEYS.includes(event.code) || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#held.add(event.code);
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(code));
    addEventListener("blur", () => this.#held.clear());
    let last = null;
    canvas.addEventListener("pointerdown", (event) => (last = event));
    canvas.addEventListener("pointermove", (event) => {
      if (this.active && event.buttons && last) this.#turn(DRAG * (event.clientX - last.clientX), DRAG * (event.clientY - last.clientY));
      last = event;
    });
    for (const button of pad.children) {
      button.addEventListener("pointerdown", () => this.#held.add(button.dataset.key));
      for (const end of ["pointerup", "pointerleave"]) button.addEventListener(end, () => this.#held.delete(button.dataset.key));
    }
  }

  get active() {
    return this.#world !== null;
  }

  /** `start` has the cell to stand in and one to face; without it, the walk begins on top of the middle. */
  begin(obstacles, start) {
    const [x0, , z0, x1, y1, z1] = this.view.bounds;
    const [x, y, z] = start?.at ?? [(x0 + x1) >> 1, y1 + 1, (z0 + z1) >> 1];
    const world = (this.#world = obstacles);
    this.origin = [x + 0.5, y, z + 0.5];
    Object.assign(this, { feet: [...this.origin], rising: 0, pitch: 0.15 });
    this.yaw = start ? Math.atan2(x - start.facing[0], z - start.facing[2]) : 0;
    for (let back = 0; start && back < 3; back++) {
      const [a, b, c] = [this.feet[0] + Math.sin(this.yaw), y, this.feet[2] + Math.cos(this.yaw)];
      if (this.#topMet(a, b, c) === null && this.#topMet(a, b - STEP, c) !== null) this.feet = [a, b, c];
    }
    this.view.walking = true;
    this.#turn(0, 0);
    let before = performance.now();
    const frame = () => {
      if (this.#world !== world) return;
      const [was, now] = [String([this.feet, this.yaw, this.pitch]), performance.now()];
      for (before = Math.max(before, now - 500); before < now; before += 1000 * TICK) this.#tick();
      if (String([this.feet, this.yaw, this.pitch]) !== was) this.#turn(0, 0);
      requestAnimationFrame(frame);
    };
    frame();
  }

  end() {
    this.#world = null;
    this.#held.clear();
    this.view.walking = false;
  }

  #turn(yaw, pitch) {
    this.yaw += yaw;
    this.pitch = Math.max(-1.5, Math.min(1.5, this.pitch + pitch));
    const [x, y, z] = this.feet;
    this.view.camera.position.set(x, y + EYE, z);
    this.view.camera.rotation.set(this.pitch, this.yaw, 0, "YXZ");
    this.view.canvas.dataset.feet = this.feet.map((each) => each.toFixed(2)).join(" ");
    this.view.redraw();
  }

  #tick() {
    const held = (...codes) => Number(codes.some((code) => this.#held.has(code)));
    const [ahead, right] = [held("KeyW", "ArrowUp") - held("KeyS", "ArrowDown"), held("KeyD") - held("KeyA")];
    this.yaw += TURN * TICK * (held("ArrowLeft") - held("ArrowRight"));
    this.pitch += TURN * TICK * (held("PageUp") - held("PageDown"));
    const [sin, cos, stride] = [Math.sin(this.yaw), Math.cos(this.yaw), (SPEED * TICK) / (Math.hypot(ahead, right) || 1)];
    this.#stride(stride * (right * cos - ahead * sin), 0);
    this.#stride(0, -stride * (right * sin + ahead * cos));

    const buoyant = this.#world.buoyant[placeIn(this.view.bounds, ...this.feet.map(Math.floor))];
    this.rising = buoyant ? CLIMB * (held("Space", "KeyW", "ArrowUp") ? 1 : -1) : Math.max(-40, this.rising - GRAVITY * TICK);
    const [x, y, z] = this.feet;
    const floor = this.#topMet(x, y + this.rising * TICK, z);
    if (floor === null) this.feet[1] += this.rising * TICK;
    else if (this.rising > 0) this.rising = 0;
    else [this.feet[1], this.rising] = [floor, held("Space") * JUMP];
    if (y < this.view.bounds[1] - 8) this.feet = [...this.origin];
  }

  #stride(dx, dz) {
    const [x, y, z] = [this.feet[0] + dx, this.feet[1], this.feet[2] + dz];
    const top = this.#topMet(x, y, z);
    if (top === null) this.feet = [x, y, z];
    else if (top - y <= STEP && this.#topMet(x, top, z) === null) this.feet = [x, top, z];
  }

  /** The highest top of the boxes that a body there would be in, or null. */
  #topMet(x, y, z) {
    const [low, high] = [[x - HALF_WIDTH, y + 1e-6, z - HALF_WIDTH], [x + HALF_WIDTH, y + HEIGHT, z + HALF_WIDTH]];
    let top = null;
    // A fence reaches up from the cell below.
    for (let b = Math.floor(y) - 1; b <= high[1]; b++) {
      for (let a = Math.floor(low[0]); a <= high[0]; a++) {
        for (let c = Math.floor(low[2]); c <= high[2]; c++) {
          for (const box of this.#world.shapes[this.#world.cells[placeIn(this.view.bounds, a, b, c)]] ?? []) {
            const met = [a, b, c].every((cell, axis) => cell + box[axis] < high[axis] && cell + box[axis + 3] > low[axis]);
            if (met) top = Math.max(top ?? -Infinity, b + box[4]);
          }
        }
      }
    }
    return top;
  }
}
