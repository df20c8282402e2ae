// A square's regions as a bitmap. `viewer/plane_figure.py` paints them alike for a paper.
//
// The nine points of the grid around a pixel vote for their sentences, the nearer with more weight.
// That turns the grid's staircases into curves, and a close vote marks a border.

import { type Palette, tint } from "../../canvas/colours";
import { HUES } from "../../canvas/districts";
import { clamp } from "../../canvas/geometry";
import type { Rect } from "../../exact/plane";
import { cellsOf, NO_SENTENCE, type SquareData } from "./data";

const STRIPES = 6; // pixels of the page from one stripe of junk to the next
const SPECK = 12; // points of the grid: a border would hide so small a region
const BORDERS = { district: 0.9, sentence: 0.45 }; // half of their width, in pixels of the page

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

/** Paint a `part` of a square, `width` pixels of the page wide. */
export function paint(
  data: SquareData,
  part: Rect,
  width: number,
  palette: Palette,
): OffscreenCanvas {
  const { side, hues, shades, valid } = data;
  const density = side < 65 ? 1 : 2; // of the bitmap's pixels. A coarse grid must show at once
  const size = Math.round(width * density);
  const cells = cellsOf(data);
  const [columns, rows] = [0, 2].map((i) => votersOf(size, side, part[i], part[i + 1]));
  const [street, ground, stripe] = [palette.street, ...junkOf(palette)].map(channels);
  const fills = hues.map((hue, text) => channels(fillOf(hue, shades[text], palette)));
  const districtOf = (text: number) => (valid?.[text] === false ? "junk" : hues[text]);
  const counts = new Int32Array(hues.length);
  for (const text of cells) counts[text]++;
  const step = width / (side - 1) / (part[1] - part[0]);
  const image = new ImageData(size, size);
  const votes = new Float32Array(hues.length + 1); // each text's is one further, for NO_SENTENCE
  const near = new Int32Array(9);
  for (let y = 0, at = 0; y < size; y++) {
    const up = rows[size - 1 - y];
    for (let x = 0; x < size; x++, at += 4) {
      const across = columns[x];
      let isFlat = true;
      for (let i = 0; i < 9; i++) {
        near[i] = cells[up.points[(i / 3) | 0] * side + across.points[i % 3]];
        if (near[i] !== near[0]) isFlat = false;
      }
      let first = near[0]; // the winner, with `most` votes
      let second = NO_SENTENCE; // with `next`
      let most = 0;
      let next = 0;
      for (let i = 0; i < 9 && !isFlat; i++)
        votes[near[i] + 1] += up.weights[(i / 3) | 0] * across.weights[i % 3];
      for (let i = 0; i < 9 && !isFlat; i++) {
        const vote = votes[near[i] + 1];
        votes[near[i] + 1] = 0;
        if (vote > most) [first, second, most, next] = [near[i], first, vote, most];
        else if (vote > next) [second, next] = [near[i], vote];
      }
      const isJunk = valid?.[first] === false;
      const isStripe = ((x + y) / density) % STRIPES < 1.5;
      const fill = isJunk ? (isStripe ? stripe : ground) : (fills[first] ?? street);
      let border = 0; // how much of the pixel it covers
      if (next && !isJunk && districtOf(second) !== "junk" && counts[first] > SPECK) {
        const isSame = districtOf(first) === districtOf(second);
        const half = isSame ? BORDERS.sentence : BORDERS.district;
        border = clamp((half - ((most - next) * step) / 1.6) * density + 0.3) * (isSame ? 0.7 : 1);
      }
      for (let i = 0; i < 3; i++) image.data[at + i] = fill[i] + border * (street[i] - fill[i]);
      image.data[at + 3] = 255;
    }
  }
  const bitmap = new OffscreenCanvas(size, size);
  bitmap.getContext("2d")?.putImageData(image, 0, 0);
  return bitmap;
}
