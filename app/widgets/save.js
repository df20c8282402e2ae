// Saving a picture as a PNG that is sharp enough for a slide.

const SHARPNESS = 3;

/** `draw` gets a white context of this size in pixels of the screen. */
function savePicture(name, width, height, draw) {
  const canvas = Object.assign(document.createElement("canvas"), { width: width * SHARPNESS, height: height * SHARPNESS });
  const ctx = canvas.getContext("2d");
  ctx.scale(SHARPNESS, SHARPNESS);
  Object.assign(ctx, { fillStyle: "#fff" }).fillRect(0, 0, width, height);
  draw(ctx);
  canvas.toBlob((blob) => {
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement("a"), { href, download: `${name}.png` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  });
}

/** A row of [text, ink, background] from the left. */
function paintKeys(ctx, keys, x, y) {
  Object.assign(ctx, { textAlign: "left", textBaseline: "middle" });
  for (const [text, ink, background] of keys) {
    const { width } = ctx.measureText(text);
    if (background) Object.assign(ctx, { fillStyle: background }).fillRect(x, y - 10, width + 10, 20);
    Object.assign(ctx, { fillStyle: ink }).fillText(text, x + 5, y);
    x += width + 13;
  }
}
