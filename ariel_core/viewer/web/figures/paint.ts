// Painting one panel: the shade outside the cube, outlines, dots, and the visitor's marks.

import type { Size } from "../canvas/camera";
import type { Look, PanelData, Spot } from "./data";

type Context = CanvasRenderingContext2D;

export const INK = "#1b2430";
const EDGE = 12; // pixels between the panel's edge and the arrow to a star beyond it

/** The corners of each symbol, its turn, and how far every second corner is drawn in. */
const SYMBOLS: Record<string, [number, number, number]> = {
  circle: [16, 0, 1],
  "triangle-up": [3, 0, 1],
  "triangle-down": [3, 1 / 2, 1],
  diamond: [4, 0, 1],
  square: [4, 1 / 8, 1],
  pentagon: [5, 0, 1],
  hexagon: [6, 0, 1],
  star: [10, 0, 0.45],
  cross: [8, 0, 0.35],
  x: [8, 1 / 8, 0.35],
};

/** The corners of a marker around the origin. */
export function marker(symbol: string, radius: number): Spot[] {
  const [corners, turn, inner] = SYMBOLS[symbol];
  return Array.from({ length: corners }, (_, i) => {
    const angle = 2 * Math.PI * (i / corners + turn);
    const reach = radius * (corners > 10 ? 0.75 : 1) * (i % 2 ? inner : 1);
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  });
}

/** Between the shares of a panel and its pixels. */
export class Scale {
  constructor(
    readonly size: Size,
    private readonly margin: number,
  ) {}

  pixel = ([x, y]: Spot): Spot =>
    [x, 1 - y].map((share, i) => ((share + this.margin) / (1 + 2 * this.margin)) * this.size[i]);

  spot(pixel: Spot): Spot {
    const [x, y] = pixel.map((at, i) => {
      const share = Math.min(Math.max(at / this.size[i], 0), 1);
      return share * (1 + 2 * this.margin) - this.margin;
    });
    return [x, 1 - y];
  }

  holds = (spot: Spot): boolean => spot.every((x) => Math.abs(x - 0.5) <= 0.5 + this.margin);
}

export interface Marks {
  only?: string; // a class that is shown alone
  selected?: ReadonlySet<number>;
  lit: readonly number[];
  pick?: Spot[];
  lasso?: Spot[];
}

function trace(context: Context, paths: readonly (readonly Spot[])[]): void {
  context.beginPath();
  for (const path of paths) {
    for (const [i, [x, y]] of path.entries()) context[i ? "lineTo" : "moveTo"](x, y);
  }
}

const around = ([x, y]: Spot, corners: Spot[]): Spot[] =>
  [...corners, corners[0]].map(([across, down]) => [x + across, y + down]);

export function paint(
  context: Context,
  scale: Scale,
  panel: PanelData,
  looks: Look[],
  marks: Marks,
) {
  const inPixels = (paths: Spot[][]) => paths.map((path) => path.map(scale.pixel));
  const fill = (fillStyle: string) => Object.assign(context, { fillStyle }).fill("evenodd");
  const stroke = (strokeStyle: string, lineWidth: number) =>
    Object.assign(context, { strokeStyle, lineWidth, lineJoin: "round" }).stroke();
  const lookOf = (name: string) => looks.find((look) => look.name === name) ?? looks[0];
  const [width, height] = scale.size;

  context.fillStyle = panel.cube ? "#dfe3e8" : "#fff";
  context.fillRect(0, 0, width, height);
  trace(context, inPixels(panel.cube ? [panel.cube] : []));
  fill("#fff");

  const groups = panel.groups.filter(({ name }) => !marks.only || name === marks.only);
  for (const { name, rings, lines, isSpread } of groups) {
    const { colour } = lookOf(name);
    const isFaint = (isSpread && !marks.only) || marks.selected !== undefined;
    trace(context, inPixels(rings));
    if (!isFaint) fill(`${colour}24`);
    trace(context, inPixels([...rings, ...lines]));
    stroke(isFaint ? `${colour}48` : colour, isFaint ? 1 : 1.6);
  }

  // Row by row and not class by class, so that no class lies on top of all the others.
  const radius = Math.min(Math.max(3.3, Math.sqrt((width * height) / panel.places.length) / 4), 8);
  const classes = new Map(groups.flatMap(({ name, rows }) => rows.map((row) => [row, name])));
  const drawDot = (row: number, size: number) => {
    const look = lookOf(classes.get(row) ?? "");
    trace(context, [around(scale.pixel(panel.places[row]), marker(look.symbol, size))]);
    return look.colour;
  };
  const isForward = (row: number) => classes.has(row) && (marks.selected?.has(row) ?? true);
  const rows = [...panel.places.keys()];
  for (const row of rows.filter((row) => !isForward(row))) {
    drawDot(row, radius * 0.7);
    fill("#8b95a140");
  }
  for (const row of rows.filter(isForward)) {
    fill(`${drawDot(row, marks.selected ? radius * 1.3 : radius)}e0`);
  }

  if (marks.lasso) {
    trace(context, inPixels([[...marks.lasso, marks.lasso[0]]]));
    stroke(INK, 1.5);
  }
  if (marks.pick) {
    const path = marks.pick.map(scale.pixel);
    trace(context, [path, around(path[0], marker("circle", 7))]);
    stroke("#fff", 6);
    stroke(INK, 2.5);
  }
  for (const row of marks.lit) {
    trace(context, [around(scale.pixel(panel.places[row]), marker("circle", radius + 9))]);
    stroke(INK, 5.5);
    stroke("#ffd23f", 3);
  }
  if (panel.star) {
    trace(context, [starOrArrow(scale, panel.star)]);
    fill("#ffd23f");
    stroke(INK, 1.5);
  }
}

/** A star that lies beyond the panel is shown by an arrow at the edge, which points to it. */
function starOrArrow(scale: Scale, star: Spot): Spot[] {
  const place = scale.pixel(star);
  if (scale.holds(star)) return around(place, marker("star", 13));
  const tip = place.map((x, i) => Math.min(Math.max(x, EDGE), scale.size[i] - EDGE));
  const angle = Math.atan2(place[1] - tip[1], place[0] - tip[0]);
  const corners = [0, 2.5, Math.PI, -2.5].map((turn) => {
    const reach = turn === Math.PI ? 3 : EDGE;
    return [reach * Math.cos(angle + turn), reach * Math.sin(angle + turn)];
  });
  return around(tip, corners);
}

/** A panel with its name, axes and legend, at twice the size of the screen's. */
export function picture(scale: Scale, panel: PanelData, looks: Look[], marks: Marks) {
  const [width, height] = scale.size;
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: 2 * width, height: 2 * (height + 28 + 16 * looks.length) });
  const context = canvas.getContext("2d") as Context;
  context.scale(2, 2);
  Object.assign(context, { fillStyle: "#fff" }).fillRect(0, 0, canvas.width, canvas.height);
  paint(context, scale, panel, looks, marks);
  Object.assign(context, { font: "12px sans-serif", fillStyle: INK, textBaseline: "middle" });
  context.fillText(`${panel.name}: → ${panel.axes[0]}, ↑ ${panel.axes[1]}`, 4, height + 12);
  for (const [i, { name, colour, symbol }] of looks.entries()) {
    const y = height + 30 + 16 * i;
    trace(context, [around([10, y], marker(symbol, 5))]);
    Object.assign(context, { fillStyle: colour }).fill();
    Object.assign(context, { fillStyle: INK }).fillText(name, 20, y);
  }
  return new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
}
