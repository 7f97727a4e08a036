// Turning the library's quads into a three.js mesh, under a sun.

import * as THREE from "three";

const TRIANGLES = [0, 1, 2, 0, 2, 3];
const SHADOW_PIXELS = 4096;

/** From afar, holes are averaged in with what is round them, and so must not be black. */
function fillHoles(pixels) {
  const sums = [0, 0, 0, 0];
  for (let n = 0; n < pixels.length; n++) if (pixels[n | 3]) sums[n & 3] += (n & 3) === 3 ? 1 : pixels[n];
  for (let n = 0; n < pixels.length; n++) if (!pixels[n | 3] && (n & 3) !== 3) pixels[n] = sums[n & 3] / sums[3];
  return pixels;
}

function materialFor({ pixels, side, opaque, translucent }, clippingPlanes) {
  const map = new THREE.DataTexture(opaque ? pixels : fillHoles(pixels), side, side);
  Object.assign(map, { colorSpace: THREE.SRGBColorSpace, minFilter: THREE.NearestMipmapLinearFilter, generateMipmaps: true, needsUpdate: true });
  const alpha = translucent ? { transparent: true, depthWrite: false } : { alphaTest: opaque ? 0 : 0.35 };
  return new THREE.MeshLambertMaterial({ map, vertexColors: true, clippingPlanes, clipShadows: true, ...alpha });
}

export function indexOf(quads) {
  const index = new Uint32Array(6 * quads.length);
  for (let place = 0; place < index.length; place++) index[place] = 4 * quads[(place / 6) | 0] + TRIANGLES[place % 6];
  return new THREE.BufferAttribute(index, 1);
}

function geometryOf({ corners, uvs, normals, faces, cells, light }) {
  const count = 4 * faces.length;
  const [position, uv] = [new Float32Array(3 * count), new Float32Array(2 * count)];
  const [normal, colour] = [new Int8Array(3 * count), new Uint8Array(3 * count)];
  for (let vertex = 0; vertex < count; vertex++) {
    const quad = vertex >> 2;
    const corner = 4 * faces[quad] + (vertex & 3);
    for (let axis = 0; axis < 3; axis++) {
      position[3 * vertex + axis] = corners[3 * corner + axis] + cells[3 * quad + axis];
      normal[3 * vertex + axis] = 127 * normals[3 * faces[quad] + axis];
      colour[3 * vertex + axis] = light[vertex];
    }
    uv[2 * vertex] = uvs[2 * corner];
    uv[2 * vertex + 1] = uvs[2 * corner + 1];
  }
  return new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(position, 3))
    .setAttribute("uv", new THREE.BufferAttribute(uv, 2))
    .setAttribute("normal", new THREE.BufferAttribute(normal, 3, true))
    .setAttribute("color", new THREE.BufferAttribute(colour, 3, true))
    .setIndex(indexOf(faces.map((_, quad) => quad)));
}

/** `userData.cells` has the cell of each quad. */
export function meshOf(quads, clippingPlanes = []) {
  const geometry = geometryOf(quads);
  const materials = [];
  let start = 0;
  for (const texture of quads.textures.filter((each) => each.quads)) {
    geometry.addGroup(6 * start, 6 * texture.quads, materials.push(materialFor(texture, clippingPlanes)) - 1);
    start += texture.quads;
  }
  const mesh = new THREE.Mesh(geometry, materials);
  return Object.assign(mesh, { castShadow: true, receiveShadow: true, userData: { cells: quads.cells } });
}

export function discard(object) {
  object?.removeFromParent();
  object?.geometry.dispose();
  for (const material of [object?.material ?? []].flat()) {
    material.map?.dispose();
    material.dispose();
  }
}

/** The place of a cell in an array over some bounds, or -1. */
export function placeIn([x0, y0, z0, x1, y1, z1], x, y, z) {
  const inside = x >= x0 && x <= x1 && y >= y0 && y <= y1 && z >= z0 && z <= z1;
  return inside ? ((x - x0) * (y1 - y0 + 1) + y - y0) * (z1 - z0 + 1) + z - z0 : -1;
}

export const boxOf = ([x0, y0, z0, x1, y1, z1]) =>
  new THREE.Box3(new THREE.Vector3(x0, y0, z0), new THREE.Vector3(x1 + 1, y1 + 1, z1 + 1));

export class Daylight extends THREE.Scene {
  constructor() {
    super();
    this.sun = new THREE.DirectionalLight(0xfff0d8, 2.1);
    this.sun.castShadow = true;
    Object.assign(this.sun.shadow, { normalBias: 0.06, bias: -0.0002 }).mapSize.setScalar(SHADOW_PIXELS);
    this.add(new THREE.HemisphereLight(0xe4edff, 0xc9bca6, 1.9), this.sun, this.sun.target);
  }

  shineOn(box) {
    const { center, radius } = box.getBoundingSphere(new THREE.Sphere());
    this.sun.position.copy(center).addScaledVector(new THREE.Vector3(-0.25, 0.8, 0.55).normalize(), radius);
    this.sun.target.position.copy(center);
    const span = { left: -radius, right: radius, top: radius, bottom: -radius, near: 0, far: 2 * radius };
    Object.assign(this.sun.shadow.camera, span).updateProjectionMatrix();
  }
}

/** Stand a camera to the south-east, just far enough to see a whole box. Gives the point that it looks at. */
export function frame(camera, box) {
  const target = box.getCenter(new THREE.Vector3());
  const size = box.getSize(new THREE.Vector3());
  target.y -= size.y * (size.y < size.x / 2 ? 0.25 : 0.08);
  const away = new THREE.Vector3(0.55, 0.55, 0.75).normalize();
  camera.position.copy(target).add(away);
  camera.lookAt(target);
  const inward = camera.quaternion.clone().invert();
  const tangent = Math.tan(THREE.MathUtils.degToRad(camera.fov / 2));
  let distance = 4;
  for (let corner = 0; corner < 8; corner++) {
    const [x, y, z] = ["x", "y", "z"].map((axis, bit) => ((corner >> bit) & 1 ? box.max : box.min)[axis]);
    const seen = new THREE.Vector3(x, y, z).sub(target).applyQuaternion(inward);
    distance = Math.max(distance, seen.z + Math.max(Math.abs(seen.y), Math.abs(seen.x) / camera.aspect) / tangent);
  }
  camera.position.copy(target).addScaledVector(away, distance);
  return target;
}
