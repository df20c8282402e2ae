// A square's regions as a bitmap. `viewer/plane_figure.py` paints them alike for a paper.
//
// The nine points of the grid around a pixel vote for their sentences, the nearer with more weight.
// That turns the grid's staircases into curves, and a close vote marks a border.

import { type Palette, tint } from "../../canvas/colours";
import { HUES } from "../../canvas/districts";
import { clamp } from "../../canvas/geometry";
import { cellsOf, NO_SENTENCE, type SquareData } from "./data";

const STRIPES = 6; // pixels of the page from one stripe of junk to the next
const BORDERS = { district: 0.9, sentence: 0.45 }; // half of their width, in pixels of the page

export const fillOf = (hue: number | null, shade: number, palette: Palette): string =>
  tint(hue === null ? null : HUES[hue], 0.3 + 0.1 * shade, palette);

/** The ground and the stripes of a sentence that is not valid. */
export const junkOf = ({ isDark }: Palette): string[] =>
  isDark ? ["#050608", "#8d96a3"] : ["#39414d", "#69727f"];

const channels = (colour: string): number[] =>
  [1, 3, 5].map((i) => Number.parseInt(colour.slice(i, i + 2), 16));

/** For each pixel along a side: its three nearest points, and their weights in a quadratic B-spline. */
function votersOf(size: number, side: number) {
  return Array.from({ length: size }, (_, pixel) => {
    const at = ((pixel + 0.5) / size) * (side - 1);
    const off = at - Math.round(at);
    return {
      points: [-1, 0, 1].map((step) => clamp(Math.round(at) + step, 0, side - 1)),
      weights: [(0.5 - off) ** 2 / 2, 0.75 - off ** 2, (0.5 + off) ** 2 / 2],
    };
  });
}

/** Paint a square that is `width` pixels of the page wide. What holds no sentence stays clear. */
export function paint(data: SquareData, width: number, palette: Palette): OffscreenCanvas {
  const { side, hues, shades, valid } = data;
  const density = clamp(devicePixelRatio, 1, 2);
  const size = Math.round(width * density);
  const [cells, voters] = [cellsOf(data), votersOf(size, side)];
  const [street, ground, stripe] = [palette.street, ...junkOf(palette)].map(channels);
  const fills = hues.map((hue, text) => channels(fillOf(hue, shades[text], palette)));
  const districtOf = (text: number) => (valid?.[text] === false ? "junk" : hues[text]);
  const counts = new Int32Array(hues.length);
  for (const text of cells) counts[text]++;
  const step = width / (side - 1);
  const image = new ImageData(size, size);
  const votes = new Float32Array(hues.length + 1); // each text's is one further, for NO_SENTENCE
  const near = new Int32Array(9);
  for (let y = 0, at = 0; y < size; y++) {
    const up = voters[size - 1 - y];
    for (let x = 0; x < size; x++, at += 4) {
      const across = voters[x];
      for (let i = 0; i < 9; i++) {
        const row = (i / 3) | 0;
        near[i] = cells[up.points[row] * side + across.points[i % 3]];
        votes[near[i] + 1] += up.weights[row] * across.weights[i % 3];
      }
      let [first, second, most, next] = [NO_SENTENCE, NO_SENTENCE, 0, 0];
      for (let i = 0; i < 9; i++) {
        const vote = votes[near[i] + 1];
        votes[near[i] + 1] = 0;
        if (vote > most) [first, second, most, next] = [near[i], first, vote, most];
        else if (vote > next) [second, next] = [near[i], vote];
      }
      if (first === NO_SENTENCE) continue;
      const isJunk = valid?.[first] === false;
      const isStripe = ((x + y) / density) % STRIPES < 1.5;
      const fill = isJunk ? (isStripe ? stripe : ground) : fills[first];
      let border = 0; // how much of the pixel it covers. Specks have none, or it would hide them
      if (next && !isJunk && districtOf(second) !== "junk") {
        const isSpeck = counts[first] < 12;
        const isSame = districtOf(first) === districtOf(second);
        const half = isSame ? (isSpeck ? -1 : BORDERS.sentence) : BORDERS.district;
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
