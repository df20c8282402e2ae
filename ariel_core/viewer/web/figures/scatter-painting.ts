// Painting one panel: the shade outside the cube, outlines, dots, and the visitor's marks.

import { clamp, type Pixel, type Projection, toBounds, toPixel } from "../canvas/geometry";
import { contextOf } from "../canvas/painter";
import type { Place } from "../exact/plane";
import type { MarkerStyle, PanelData } from "./data";

type Context = CanvasRenderingContext2D;

const INK = "#1b2430";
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
export function marker(symbol: string, radius: number): Pixel[] {
  const [corners, turn, inner] = SYMBOLS[symbol];
  return Array.from({ length: corners }, (_, i) => {
    const angle = 2 * Math.PI * (i / corners + turn);
    const reach = radius * (corners > 10 ? 0.75 : 1) * (i % 2 ? inner : 1);
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  });
}

export interface Highlights {
  only?: string; // a class that is shown alone
  selected?: ReadonlySet<number>;
  lit: readonly number[];
  pick?: Place[];
  lasso?: Place[];
}

/** One scatter plot, as it lies on the screen. */
export interface Plot extends Projection {
  panel: PanelData;
  styles: MarkerStyle[];
  marks: Highlights;
}

export const isInSight = (plot: Plot, [x, y]: Place) => toBounds(plot, [x, x, y, y]) !== null;

function trace(context: Context, paths: readonly Pixel[][]): void {
  context.beginPath();
  for (const path of paths) {
    for (const [i, [x, y]] of path.entries()) context[i ? "lineTo" : "moveTo"](x, y);
  }
}

const around = ([x, y]: Pixel, corners: Pixel[]): Pixel[] =>
  [...corners, corners[0]].map(([across, down]) => [x + across, y + down]);

export function paint(context: Context, plot: Plot): void {
  const { panel, styles, marks } = plot;
  const pixel = (place: Place) => toPixel(plot, place);
  const inPixels = (paths: Place[][]) => paths.map((path) => path.map(pixel));
  const fill = (fillStyle: string) => Object.assign(context, { fillStyle }).fill("evenodd");
  const stroke = (strokeStyle: string, lineWidth: number) =>
    Object.assign(context, { strokeStyle, lineWidth, lineJoin: "round" }).stroke();
  const styleOf = (name: string) => styles.find((style) => style.name === name) ?? styles[0];
  const [width, height] = plot.screen;

  context.fillStyle = panel.cube ? "#dfe3e8" : "#fff";
  context.fillRect(0, 0, width, height);
  trace(context, inPixels(panel.cube ? [panel.cube] : []));
  fill("#fff");

  const groups = panel.groups.filter(({ name }) => !marks.only || name === marks.only);
  for (const { name, rings, lines, isSpread } of groups) {
    const { colour } = styleOf(name);
    const isFaint = (isSpread && !marks.only) || marks.selected !== undefined;
    trace(context, inPixels(rings));
    if (!isFaint) fill(`${colour}24`);
    trace(context, inPixels([...rings, ...lines]));
    stroke(isFaint ? `${colour}48` : colour, isFaint ? 1 : 1.6);
  }

  // Row by row and not class by class, so that no class lies on top of all the others.
  const radius = clamp(Math.sqrt((width * height) / panel.places.length) / 4, 3.3, 8);
  const classes = new Map(groups.flatMap(({ name, rows }) => rows.map((row) => [row, name])));
  const drawDot = (row: number, size: number) => {
    const style = styleOf(classes.get(row) ?? "");
    trace(context, [around(pixel(panel.places[row]), marker(style.symbol, size))]);
    return style.colour;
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
    const path = marks.pick.map(pixel);
    trace(context, [path, around(path[0], marker("circle", 7))]);
    stroke("#fff", 6);
    stroke(INK, 2.5);
  }
  for (const row of marks.lit) {
    trace(context, [around(pixel(panel.places[row]), marker("circle", radius + 9))]);
    stroke(INK, 5.5);
    stroke("#ffd23f", 3);
  }
  if (panel.star) {
    trace(context, [starOrArrow(plot, panel.star)]);
    fill("#ffd23f");
    stroke(INK, 1.5);
  }
}

/** The outline of the star or, if that is out of sight, of an arrow at the edge towards it. */
function starOrArrow(plot: Plot, star: Place): Pixel[] {
  const place = toPixel(plot, star);
  if (isInSight(plot, star)) return around(place, marker("star", 13));
  const inside = (side: number) => clamp(place[side], EDGE, plot.screen[side] - EDGE);
  const tip: Pixel = [inside(0), inside(1)];
  const angle = Math.atan2(place[1] - tip[1], place[0] - tip[0]);
  const corners = [0, 2.5, Math.PI, -2.5].map((turn): Pixel => {
    const reach = turn === Math.PI ? 3 : EDGE;
    return [reach * Math.cos(angle + turn), reach * Math.sin(angle + turn)];
  });
  return around(tip, corners);
}

/** A panel with its name, axes and legend, at twice the size of the screen's. */
export function savedPlot(plot: Plot): Promise<Blob | null> {
  const [{ panel, styles }, [width, height]] = [plot, plot.screen];
  const canvas = document.createElement("canvas");
  const context = contextOf(canvas, [width, height + 28 + 16 * styles.length], 2);
  Object.assign(context, { fillStyle: "#fff" }).fillRect(0, 0, canvas.width, canvas.height);
  paint(context, plot);
  Object.assign(context, { font: "12px sans-serif", fillStyle: INK, textBaseline: "middle" });
  context.fillText(`${panel.name}: → ${panel.axes[0]}, ↑ ${panel.axes[1]}`, 4, height + 12);
  for (const [i, { name, colour, symbol }] of styles.entries()) {
    const y = height + 30 + 16 * i;
    trace(context, [around([10, y], marker(symbol, 5))]);
    Object.assign(context, { fillStyle: colour }).fill();
    Object.assign(context, { fillStyle: INK }).fillText(name, 20, y);
  }
  return new Promise((resolve) => canvas.toBlob(resolve));
}
