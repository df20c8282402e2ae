// A square's regions as a bitmap. `viewer/plane_figure.py` paints them alike for a paper.
//
// The nine points of the grid around a pixel vote for their sentences, the nearer with more weight.
// That turns the grid's staircases into curves.

import { type Palette, tint } from "../../canvas/colours";
import { HUES } from "../../canvas/districts";
import { clamp } from "../../canvas/geometry";
import type { Rect } from "../../exact/plane";
import { cellsOf, type SquareData } from "./data";

const STRIPES = 6; // pixels of the page from one stripe of junk to the next
const SPECK = 12; // points of the grid: a border would hide so small a region

export const fillOf = (hue: number | null, shade: number, palette: Palette): string =>
  tint(hue === null ? null : HUES[hue], (palette.isDark ? 0.5 : 0.3) + 0.1 * shade, palette);

/** The ground and the stripes of a sentence that is not valid. */
export const junkOf = ({ isDark }: Palette): string[] =>
  isDark ? ["#050608", "#4a525e"] : ["#39414d", "#5d6673"];

const channels = (colour: string): number[] =>
  [1, 3, 5].map((i) => Number.parseInt(colour.slice(i, i + 2), 16));

/** For each pixel along a side: its three nearest points, and their weights in a quadratic B-spline. */
function votersOf(size: number, side: number, low: number, high: number) {
  return Array.from({ length: size }, (_, pixel) => {
    const at = (low + ((pixel + 0.5) / size) * (high - low)) * (side - 1);
    const off = at - Math.round(at);
    return {
      points: [-1, 0, 1].map((step) => clamp(Math.round(at) + step, 0, side - 1)),
      weights: [(0.5 - off) ** 2 / 2, 0.75 - off ** 2, (0.5 + off) ** 2 / 2],
    };
  });
}

/** The text that wins each pixel of a `part` of a square, the top row first. */
function winnersOf(data: SquareData, part: Rect, size: number): Int32Array {
  const [columns, rows] = [0, 2].map((i) => votersOf(size, data.side, part[i], part[i + 1]));
  const [cells, near] = [cellsOf(data), new Int32Array(9)];
  const votes = new Float32Array(data.texts.length + 1); // each is one further, for NO_SENTENCE
  return new Int32Array(size * size).map((_, pixel) => {
    const up = rows[size - 1 - Math.floor(pixel / size)];
    const across = columns[pixel % size];
    let winner = -1;
    for (let i = 0; i < 9; i++) {
      near[i] = cells[up.points[(i / 3) | 0] * data.side + across.points[i % 3]];
      votes[near[i] + 1] += up.weights[(i / 3) | 0] * across.weights[i % 3];
      if (votes[near[i] + 1] > votes[winner + 1]) winner = near[i];
    }
    for (let i = 0; i < 9; i++) votes[near[i] + 1] = 0;
    return winner;
  });
}

/** Paint a `part` of a square, `width` pixels of the page wide. */
export function paint(data: SquareData, part: Rect, width: number, palette: Palette) {
  const density = data.side < 65 ? 1 : 2; // of the bitmap's pixels. A coarse grid must show at once
  const size = Math.round(width * density);
  const [street, ...junk] = [palette.street, ...junkOf(palette)].map(channels);
  const fills = data.hues.map((hue, text) => channels(fillOf(hue, data.shades[text], palette)));
  const counts = new Int32Array(fills.length);
  for (const text of cellsOf(data)) counts[text]++;
  const [winners, image] = [winnersOf(data, part, size), new ImageData(size, size)];
  winners.forEach((text, at) => {
    const isJunk = data.valid?.[text] === false;
    const isStripe = (((at % size) + at / size) / density) % STRIPES < 1.5;
    const fill = isJunk ? junk[Number(isStripe)] : (fills[text] ?? street);
    const isBorder = text !== winners[at - density] || text !== winners[at - density * size];
    const pale = isBorder && !isJunk && counts[text] > SPECK ? 0.7 : 0;
    for (let i = 0; i < 3; i++) image.data[4 * at + i] = fill[i] + pale * (street[i] - fill[i]);
    image.data[4 * at + 3] = 255;
  });
  const bitmap = new OffscreenCanvas(size, size);
  bitmap.getContext("2d")?.putImageData(image, 0, 0);
  return bitmap;
}
