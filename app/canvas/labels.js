// Fitting a region's words into its rectangle: as large as possible, wrapped, turned or cut short.

const INK = { s: "#4a5666", p: "#1b2430", b: "#0d131c", m: "#1d4f87" };
const WEIGHT = { s: "400", p: "400", b: "700", m: "italic 400" };
const SIZES = [30, 24, 20, 18, 16, 15, 14, 13, 12, 11];
const wordWidths = new Map(); // at a size of 1

function wordWidth(ctx, family, { type, text }) {
  const key = type + text;
  if (!wordWidths.has(key)) {
    ctx.font = `${WEIGHT[type]} 100px ${family}`;
    wordWidths.set(key, ctx.measureText(`${text} `).width / 100);
  }
  return wordWidths.get(key);
}

function wordsOf(region) {
  return region.words.split("\t").filter(Boolean).map((word) => ({ type: word[0], text: word.slice(1) }));
}

/** What a region could say, from the fullest wording to the briefest. */
function wordings(region) {
  const dots = { type: "s", text: "…" };
  const words = wordsOf(region);
  const own = words.filter((word) => word.type !== "s");
  const lead = own.length < words.length ? [dots] : [];
  if (region.kind === "band") {
    const [what, range] = region.more.split("\t");
    const more = `+ ${what}`.split(" ").map((text) => ({ type: "m", text }));
    const guide = range ? [{ type: "s", text: `(${range})` }] : [];
    const brief = own.length ? [[...words, dots], [...lead, ...own, dots]] : [more];
    return [[...words, ...more, ...guide], [...words, ...more], ...brief];
  }
  const tail = region.kind === "sentence" ? [] : [dots];
  const bold = own.filter((word) => word.type === "b");
  const briefest = bold.length && region.kind !== "parent" ? [[dots, ...bold.slice(-2), dots]] : [];
  return words.length ? [[...words, ...tail], [...lead, ...own, ...tail], ...briefest] : [];
}

const isMark = (word) => /^[?!.,…]$/.test(word?.text ?? "");

function wrap(words, widths, room) {
  const lines = [];
  for (const [i, word] of words.entries()) {
    const needed = widths[i] + (isMark(words[i + 1]) ? widths[i + 1] : 0); // a mark never starts a line
    if (needed > room) return null;
    if (!lines.length || lines.at(-1).width + needed > room) lines.push({ width: 0, words: [] });
    lines.at(-1).words.push({ ...word, at: lines.at(-1).width });
    lines.at(-1).width += widths[i];
  }
  return lines;
}

function fitLabel(ctx, pen, region, width, height) {
  if (Math.min(width, height) < 11 || Math.max(width, height) < 22) return null;
  region.wordings ??= wordings(region).map((words) => ({
    words,
    widths: words.map((word) => wordWidth(ctx, pen.family, word)),
  }));
  const largest = Math.max(15, Math.sqrt(width * height) / 7) * pen.scale;
  for (const { words, widths } of region.wordings) {
    for (const turned of height > 1.5 * width ? [false, true] : [false]) {
      const [along, down] = turned ? [height, width] : [width, height];
      for (const size of SIZES.map((s) => s * pen.scale)) {
        if (size > largest || size * 1.05 > down) continue;
        const lines = wrap(words, widths, (along - 6) / size);
        if (lines && lines.length * size * 1.12 <= down + 1) return { lines, size, turned };
      }
    }
  }
  return null;
}

/** Returns whether the label fitted. A halo keeps it readable over many small boxes. */
function drawLabel(ctx, pen, region, [left, top, width, height], halo) {
  const label = fitLabel(ctx, pen, region, width, height);
  if (!label) return false;
  const { lines, size, turned } = label;
  ctx.save();
  ctx.translate(left + width / 2, top + height / 2);
  if (turned) ctx.rotate(-Math.PI / 2);
  Object.assign(ctx, { textBaseline: "middle", textAlign: "left", strokeStyle: "#ffffffe0", lineWidth: 4, lineJoin: "round" });
  for (const [i, line] of lines.entries()) {
    for (const word of line.words) {
      const [x, y] = [(word.at - line.width / 2 + 0.1) * size, (i - (lines.length - 1) / 2) * size * 1.12 + 0.5];
      ctx.font = `${WEIGHT[word.type]} ${size}px ${pen.family}`;
      ctx.fillStyle = INK[word.type];
      if (halo) ctx.strokeText(word.text, x, y);
      ctx.fillText(word.text, x, y);
    }
  }
  ctx.restore();
  return true;
}
