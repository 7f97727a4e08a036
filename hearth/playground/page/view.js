// The 3D view: orbiting, cutting, picking and marking. It draws only when something has changed.

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Daylight, boxOf, discard, frame, indexOf, meshOf, placeIn } from "./blocks.js";

const [CHOSEN, ALARM] = [0x1fe0ff, 0xff2a1a];
const [ORBIT_FOV, WALK_FOV] = [32, 70];
const LONGEST_CLICK = 5;
const TURNS = { ArrowLeft: [-0.15, 0, 1], ArrowRight: [0.15, 0, 1], ArrowUp: [0, -0.1, 1], ArrowDown: [0, 0.1, 1] };
const ZOOMS = { "+": [0, 0, 0.8], "=": [0, 0, 0.8], "-": [0, 0, 1.25] };

export class View {
  #blocks = null;
  #lid = null;
  #marks = { component: [], block: [], faults: [] };
  #cut = new THREE.Plane(new THREE.Vector3(0, -1, 0), Number.MAX_SAFE_INTEGER);
  #due = false;

  constructor(canvas, { onPick }) {
    this.canvas = canvas;
    this.renderer = new THREE.WebGLRenderer({ canvas, alpha: true, antialias: true });
    this.renderer.localClippingEnabled = true;
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.scene = new Daylight();
    this.camera = new THREE.PerspectiveCamera(ORBIT_FOV, 1, 1, 6000);
    this.orbit = new OrbitControls(this.camera, canvas);
    this.orbit.zoomToCursor = true;
    this.orbit.addEventListener("change", () => this.redraw());
    new ResizeObserver(() => this.#resize()).observe(canvas);
    this.#listen(onPick);
  }

  #listen(onPick) {
    const pick = (x, y) => {
      const cell = this.#cellAt(x, y);
      if (cell) onPick(cell);
    };
    let pressed = null;
    this.canvas.addEventListener("pointerdown", (event) => (pressed = event));
    this.canvas.addEventListener("click", ({ clientX, clientY }) => {
      if (!pressed || Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) > LONGEST_CLICK) return;
      const { left, top, width, height } = this.canvas.getBoundingClientRect();
      pick((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    });
    this.canvas.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      if (event.key === "Enter") pick(0, 0);
      const move = this.orbit.enabled && (TURNS[event.key] ?? ZOOMS[event.key]);
      if (!move) return;
      event.preventDefault();
      const around = new THREE.Spherical().setFromVector3(this.camera.position.clone().sub(this.orbit.target));
      around.set(around.radius * move[2], around.phi + move[1], around.theta + move[0]).makeSafe();
      this.camera.position.setFromSpherical(around).add(this.orbit.target);
      this.orbit.update();
    });
  }

  #resize() {
    const { clientWidth, clientHeight } = this.canvas;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
    this.redraw();
  }

  redraw(shadows = false) {
    this.renderer.shadowMap.needsUpdate ||= shadows;
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      this.renderer.render(this.scene, this.camera);
    });
  }

  /** With no quads, the view is emptied. */
  show(quads, bounds) {
    for (const kind of Object.keys(this.#marks)) this.#mark(kind, []);
    this.closeWith(null);
    discard(this.#blocks);
    this.bounds = bounds;
    this.#blocks = quads && meshOf(quads, [this.#cut]);
    if (quads) this.scene.add(this.#blocks).shineOn(boxOf(bounds));
    this.redraw(true);
  }

  set walking(walking) {
    this.orbit.enabled = !walking;
    Object.assign(this.camera, { fov: walking ? WALK_FOV : ORBIT_FOV, near: walking ? 0.1 : 1 }).updateProjectionMatrix();
  }

  lookAt(bounds = this.bounds) {
    if (!this.orbit.enabled) return;
    this.orbit.target.copy(frame(this.camera, boxOf(bounds)));
    this.orbit.update();
    this.redraw();
  }

  cutAbove(y) {
    this.#cut.constant = y === null ? Number.MAX_SAFE_INTEGER : y + 0.999;
    this.closeWith(null);
  }

  /** The tops of the layer at the cut. */
  closeWith(quads) {
    discard(this.#lid);
    this.#lid = quads && meshOf(quads);
    if (this.#lid) this.scene.add(this.#lid);
    this.redraw(true);
  }

  #cellAt(x, y) {
    const ray = new THREE.Raycaster();
    this.camera.updateMatrixWorld();
    ray.setFromCamera(new THREE.Vector2(x, y), this.camera);
    const hits = ray.intersectObjects([this.#blocks, this.#lid].filter(Boolean));
    const hit = hits.find(({ object, point }) => object === this.#lid || this.#cut.distanceToPoint(point) >= 0);
    const quad = hit && hit.faceIndex >> 1;
    return hit && [...hit.object.userData.cells.subarray(3 * quad, 3 * quad + 3)];
  }

  #mark(kind, objects) {
    this.#marks[kind].forEach(discard);
    this.#marks[kind] = objects;
    for (const object of objects) this.scene.add(object);
    this.redraw();
  }

  /** Tint exactly some cells, given as x, y and z in turn, and show them faintly through whatever hides them. */
  highlight(cells) {
    const [x0, y0, z0, x1, y1, z1] = this.bounds;
    const place = (at, n) => placeIn(this.bounds, at[n], at[n + 1], at[n + 2]);
    const chosen = new Uint8Array((x1 - x0 + 1) * (y1 - y0 + 1) * (z1 - z0 + 1));
    for (let n = 0; n < cells.length; n += 3) chosen[place(cells, n)] = 1;
    const [own, quads] = [this.#blocks.userData.cells, []];
    for (let n = 0; n < own.length; n += 3) if (chosen[place(own, n)]) quads.push(n / 3);
    const { position } = this.#blocks.geometry.attributes;
    const corners = new Float32Array(12 * quads.length);
    quads.forEach((quad, n) => corners.set(position.array.subarray(12 * quad, 12 * quad + 12), 12 * n));
    const geometry = new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(corners, 3));
    geometry.setIndex(indexOf(quads.map((_, n) => n)));
    const tint = { color: CHOSEN, transparent: true, depthWrite: false, clippingPlanes: [this.#cut] };
    const layers = [
      { opacity: 0.45, polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -1 },
      { opacity: quads.length < 2000 ? 0.3 : 0.04, depthTest: false },
    ];
    this.#mark("component", layers.map((layer) => new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ ...tint, ...layer }))));
  }

  markBlock(cell) {
    const outline = new THREE.Box3Helper(boxOf([...cell, ...cell]).expandByScalar(0.02), 0xffffff);
    Object.assign(outline.material, { depthTest: false, transparent: true });
    this.#mark("block", [outline]);
  }

  /** A pin stands in each cell, large enough to be seen from where the whole scene is. */
  markFaults(cells) {
    const length = Math.max(3, boxOf(this.bounds).getSize(new THREE.Vector3()).length() / 16);
    const pin = ([x, y, z]) => {
      const shape = new THREE.ConeGeometry(length / 4, length, 12).rotateX(Math.PI).translate(x + 0.5, y + 0.5 + length / 2, z + 0.5);
      return new THREE.Mesh(shape, new THREE.MeshLambertMaterial({ color: ALARM, depthTest: false, transparent: true }));
    };
    this.#mark("faults", cells.map(pin));
  }
}
