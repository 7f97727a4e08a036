// Decoding the pictures of a resource pack for Python, which has no decoder here.

const [LARGEST_TEXTURE, MOST_PIXELS] = [128, 1 << 24];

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
