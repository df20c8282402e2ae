// The map as a file: what is on the canvas, with its axes and its legend.

const [LEFT, BELOW, EDGE] = [26, 54, 6];

function saveMap(map) {
  const pen = map.pen();
  const { axes, legend } = map.data;
  savePicture("map", pen.width + LEFT + EDGE, pen.height + BELOW + EDGE, (ctx) => {
    ctx.translate(LEFT, EDGE);
    ctx.save();
    ctx.rect(0, 0, pen.width, pen.height);
    ctx.clip();
    paintRegions(ctx, pen, map.regions);
    if (map.data.staging?.isFaded) paintVeil(ctx, pen);
    paintMarks(ctx, pen, map.data.marks);
    ctx.restore();
    Object.assign(ctx, { font: `14px ${pen.family}`, textBaseline: "middle" });
    const keys = legend.keys.map(([label, colour]) => [label, DARK, colour]);
    paintKeys(ctx, [[legend.title, DARK], ...keys], -5, pen.height + 38);
    paintAxis(ctx, axes[0], pen.width, pen.height + 13);
    ctx.translate(0, pen.height);
    ctx.rotate(-Math.PI / 2);
    if (axes[1]) paintAxis(ctx, axes[1], pen.height, -12);
  });
}

function paintAxis(ctx, { low, title, high }, length, y) {
  for (const [text, textAlign, x] of [[low, "left", 0], [title, "center", length / 2], [high, "right", length]]) {
    Object.assign(ctx, { textAlign, fillStyle: DARK }).fillText(text, x, y, length * 0.6);
  }
}
