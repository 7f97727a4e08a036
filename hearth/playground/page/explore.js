// Thumbnails of further seeds. They are built by a second Python, so the scene on show stays.

import * as THREE from "three";
import { Daylight, boxOf, discard, frame, meshOf } from "./blocks.js";
import { LARGEST_SEED } from "./controls.js";
import { html } from "./dom.js";
import { Engine } from "./engine.js";

const [WIDTH, HEIGHT, AT_A_TIME] = [248, 168, 4];

export class Explorer {
  #renderer = null;
  #from = null;
  #last = null;

  constructor(list, wheels, { onChoose }) {
    Object.assign(this, { list, onChoose, engine: new Engine(wheels) });
  }

  clear() {
    this.#last = null;
    this.list.replaceChildren();
  }

  /** Yields each seed before it is built, and gives its result to `onSample`. */
  async *further({ source, seed, options }, onSample) {
    if (seed !== this.#from && !this.list.querySelector(`[data-seed="${seed}"]`)) this.clear();
    this.#from = seed;
    this.engine.start();
    for (let count = 0; count < AT_A_TIME; count++) {
      const next = String((BigInt(this.#last ?? seed) + 1n) & LARGEST_SEED);
      yield next;
      const result = await this.engine.call("run", source, next, options);
      const valid = result.outcome === "valid";
      const picture = valid && result.counts.blocks > 0 && this.#picture(await this.engine.call("quads"), result.bounds);
      const label = html("span", {}, valid ? next : `${next}: ${result.outcome}`);
      const attributes = { "aria-label": `Run seed ${next}`, "data-seed": next, "data-signature": result.signature, click: () => this.onChoose(next) };
      this.list.append(html("li", {}, html("button", attributes, picture && html("img", { src: picture, alt: "" }), label)));
      this.list.scrollLeft = this.list.scrollWidth;
      this.#last = next;
      if (valid) onSample(next, result);
    }
  }

  #picture(quads, bounds) {
    const renderer = (this.#renderer ??= new THREE.WebGLRenderer({ alpha: true, antialias: true }));
    const [scene, mesh, camera] = [new Daylight(), meshOf(quads), new THREE.PerspectiveCamera(32, WIDTH / HEIGHT, 1, 6000)];
    scene.add(mesh).shineOn(boxOf(bounds));
    frame(camera, boxOf(bounds));
    renderer.setSize(WIDTH, HEIGHT, false);
    renderer.render(scene, camera);
    discard(mesh);
    return renderer.domElement.toDataURL();
  }
}
