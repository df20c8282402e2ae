// Painting a frame through a camera. A pen is { width, height, camera, family, scale }.

const ACCENT = "#d1491f";
const DARK = "#1b2430";
const BLUE = "#1d5fa8";

function toScreen({ width, height, camera: [x0, x1, y0, y1] }, [x, y]) {
  return [((x - x0) / (x1 - x0)) * width, (1 - (y - y0) / (y1 - y0)) * height];
}

/** [left, top, width, height] in pixels, clipped to `margin` round the canvas; null if outside. */
function screenRect(pen, { x0, x1, y0, y1 }, margin = 0) {
  const [[a, d], [b, c]] = [toScreen(pen, [x0, y0]), toScreen(pen, [x1, y1])];
  const [left, top] = [Math.max(a, -margin), Math.max(c, -margin)];
  const [width, height] = [Math.min(b, pen.width + margin) - left, Math.min(d, pen.height + margin) - top];
  return width > 0 && height > 0 ? [left, top, width, height] : null;
}

/** A canvas's context, in pixels of the page, with nothing on it. */
function clearedContext(canvas, pen) {
  const [width, height] = [pen.width, pen.height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const ctx = canvas.getContext("2d");
  ctx.setTransform(width / pen.width, 0, 0, height / pen.height, 0, 0);
  ctx.clearRect(0, 0, pen.width, pen.height);
  return ctx;
}

function paintLayer(ctx, pen, layer, [x0, x1, y0, y1]) {
  const [[left, top], [right, bottom]] = [toScreen(pen, [x0, y1]), toScreen(pen, [x1, y0])];
  ctx.imageSmoothingEnabled = false; // it is in motion, or at its own size
  ctx.drawImage(layer, left, top, right - left, bottom - top);
}

function paintRegions(ctx, pen, regions) {
  const rects = regions.map((region) => screenRect(pen, region));
  regions.forEach((region, i) => {
    if (!rects[i]) return;
    ctx.fillStyle = region.kind === "parent" ? "#e6e3dc" : region.fill;
    ctx.fillRect(...rects[i]);
    if (region.kind === "band" || region.kind === "prefix") paintStripes(ctx, rects[i], region.upright);
    if (region.wrong && rects[i][2] > 14 && rects[i][3] > 9) paintCross(ctx, rects[i]);
  });
  // Earlier cuts get heavier borders, as countries do beside towns.
  for (const [isParent, style, weight] of [[false, "#2b3a4d30", 1], [true, "#2b3a4d85", 1.5]]) {
    Object.assign(ctx, { strokeStyle: style, lineWidth: weight });
    regions.forEach((region, i) => {
      if (rects[i] && (region.kind === "parent") === isParent) ctx.strokeRect(...rects[i]);
    });
  }
  // Children come after their parents. A parent is named only if nothing inside it could be.
  const named = new Set();
  for (let i = regions.length - 1; i >= 0; i--) {
    const region = regions[i];
    if (named.has(i) || (rects[i] && drawLabel(ctx, pen, region, rects[i], region.kind === "parent"))) {
      named.add(region.parent);
    }
  }
}

/** Stripes say that there is more inside, and run the way that the next cut does. */
function paintStripes(ctx, [left, top, width, height], upright) {
  ctx.fillStyle = "#ffffff52";
  if (upright) for (let x = 1; x < width; x += 5) ctx.fillRect(left + x, top, Math.min(2, width - x), height);
  else for (let y = 1; y < height; y += 5) ctx.fillRect(left, top + y, width, Math.min(2, height - y));
}

function paintCross(ctx, [left, top]) {
  ctx.beginPath();
  for (const [from, to] of [[3, 8], [8, 3]]) {
    ctx.moveTo(left + from, top + 2);
    ctx.lineTo(left + to, top + 7);
  }
  Object.assign(ctx, { strokeStyle: "#8a2508", lineWidth: 1.5 }).stroke();
}

function paintVeil(ctx, { width, height }) {
  Object.assign(ctx, { fillStyle: "#ffffff70" }).fillRect(0, 0, width, height);
}

function paintLine(ctx, points, dashed) {
  ctx.beginPath();
  for (const point of points) ctx.lineTo(...point);
  Object.assign(ctx, { lineJoin: "round", lineCap: "round", strokeStyle: "#ffffffd0", lineWidth: 6 }).stroke();
  ctx.setLineDash(dashed ? [7, 8] : []);
  Object.assign(ctx, { strokeStyle: ACCENT, lineWidth: 3 }).stroke();
  ctx.setLineDash([]);
}

function paintDisc(ctx, pen, [x, y], radius, colour, { label, shadow }) {
  const [fill, ink] = shadow ? ["#ffffff", colour] : [colour, "#ffffff"];
  ctx.beginPath();
  ctx.arc(x, y, radius * pen.scale, 0, 2 * Math.PI);
  Object.assign(ctx, { fillStyle: fill, strokeStyle: ink, lineWidth: 2 }).fill();
  ctx.stroke();
  const size = (label.length > 2 ? 10 : 13) * pen.scale;
  Object.assign(ctx, { fillStyle: ink, textAlign: "center", textBaseline: "middle", font: `700 ${size}px ${pen.family}` });
  ctx.fillText(label, x, y + 0.5);
}

function paintMarks(ctx, pen, marks) {
  const badges = [];
  const box = marks.find((mark) => mark.shape === "box");
  for (const mark of marks) {
    const points = mark.at.map((place) => toScreen(pen, place));
    const [x, y] = points[0];
    if (mark.shape === "line") paintLine(ctx, points, mark.shadow);
    else if (mark.shape === "box") paintOutline(ctx, pen, rectOf(mark), ACCENT, 3);
    else if (mark.shape === "candidate") paintCandidate(ctx, pen, mark, badges);
    else if (mark.shape === "specks") for (const point of points) paintDisc(ctx, pen, point, 4.5, ACCENT, mark);
    else if (mark.shape === "dot") {
      // Faint inside an outlined box, so that it hides no word.
      ctx.globalAlpha = box && screenRect(pen, rectOf(box))?.[3] > 12 ? 0.55 : 1;
      paintDisc(ctx, pen, [x, y], 5, ACCENT, mark);
      ctx.globalAlpha = 1;
    } else if (mark.shape === "pin") {
      ctx.beginPath();
      for (const corner of [[x, y], [x - 7, y - 13], [x + 7, y - 13]]) ctx.lineTo(...corner);
      Object.assign(ctx, { fillStyle: BLUE }).fill();
      paintDisc(ctx, pen, [x, y - 20], 11, BLUE, mark);
    } else if (badges.every(([u, v]) => Math.hypot(u - x, v - y) > 34 * pen.scale)) {
      badges.push([x, y]);
      paintDisc(ctx, pen, [x, y], 10, DARK, mark);
    }
  }
}

/** Its number stands in the corner, and steps aside for those that are there already. */
function paintCandidate(ctx, pen, mark, badges) {
  const rect = screenRect(pen, rectOf(mark));
  if (!rect) return;
  const colour = mark.shadow ? ACCENT : BLUE;
  ctx.setLineDash(mark.shadow ? [5, 4] : []);
  paintOutline(ctx, pen, rectOf(mark), colour, mark.shadow ? 2 : 3.5);
  ctx.setLineDash([]);
  const gap = 22 * pen.scale;
  let [x, y] = [rect[0] + Math.min(rect[2], gap + 6) / 2, rect[1] + Math.min(rect[3], gap + 6) / 2];
  const step = x < pen.width / 2 ? gap : -gap;
  while (badges.some(([u, v]) => Math.hypot(u - x, v - y) < gap - 1)) x += step;
  badges.push([x, y]);
  paintDisc(ctx, pen, [x, y], 10, colour, mark);
}

const rectOf = ({ at: [[x0, y0], [x1, y1]] }) => ({ x0, x1, y0, y1 });

function paintOutline(ctx, pen, bounds, colour, weight) {
  const rect = screenRect(pen, bounds, 5);
  if (rect) Object.assign(ctx, { strokeStyle: colour, lineWidth: weight }).strokeRect(...rect);
}
