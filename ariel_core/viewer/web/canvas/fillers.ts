// Finding fillers: sentences for the parts of the screen where no likely one was found.

import { type About, type Landmark, sliceOf } from "../engine/questions";
import type { Place } from "../exact/plane";
import { contains, outOf } from "./geometry";
import type { AskModel, SearchTarget } from "./search";

const TILE = [120, 105]; // pixels: a little less than the room that one label wants around it
const RECORDED_TILE = [40, 40]; // these cost next to nothing, and many will find no room
const GOLDEN = (Math.sqrt(5) - 1) / 2;
const AT_ONCE = 16; // places in one question
const ENOUGH = 30; // sentences in view, of which some will find no room

/** Yield fillers, a few at a time, for the tiles of the screen that hold no `known` sentence. */
export async function* fillersOf(
  ask: AskModel,
  target: SearchTarget,
  about: About,
  known: Landmark[],
) {
  const slice = sliceOf(target.plane, target.window);
  const tiles = (about.hasGaps ? RECORDED_TILE : TILE).map((size, i) =>
    Math.min(Math.max(6, Math.round(target.screen[i] / size / target.scale)), 64),
  );
  // Most points of a recording would decode to an unexplored part.
  if (about.hasGaps) {
    yield await ask({ kind: "explored", slice, tiles });
    return;
  }
  const texts = new Set(known.map(({ text }) => text));
  // Among likely sentences a random one reads as nonsense, so there a tile gets the best of four.
  const tries = known.length >= ENOUGH / 2 && !about.isSlow ? 4 : 1;
  const empty = emptyTiles(tiles, known, tries);
  // The first few come alone, so that a flat model keeps nobody waiting for a sentence.
  let count = 2;
  while (empty.length && !(about.isSlow && texts.size >= ENOUGH)) {
    const asked = empty.splice(0, count);
    count = AT_ONCE / tries;
    const found = await ask({ kind: "probe", slice, places: asked.flat() });
    const best = asked.map(() => found.splice(0, tries).sort((a, b) => a.bits - b.bits)[0]);
    for (const { text } of best) texts.add(text);
    yield best;
  }
  if (texts.size < ENOUGH) yield await ask({ kind: "beam", slice, count: ENOUGH });
}

/**
 * For each tile that has no known sentence, some places near its centre. They are staggered, since
 * those of one column would all start with the same word, and the tiles come scattered.
 */
function emptyTiles([columns, rows]: number[], known: Landmark[], count: number): Place[][] {
  const tileOf = ([u, v]: Place) => Math.floor(u * columns) + columns * Math.floor(v * rows);
  const taken = new Set(known.map(({ rect }) => tileOf(outOf(rect, [0.5, 0.5]))));
  const scatter = (n: number) => ((n + 1) * GOLDEN) % 1;
  const placeIn = (tile: number, n: number): Place => [
    ((tile % columns) + 0.1 + 0.7 * scatter(7 * tile + n)) / columns,
    (Math.floor(tile / columns) + 0.25 + 0.5 * scatter(3 * tile + 2 * n)) / rows,
  ];
  return Array.from({ length: columns * rows }, (_, tile) => tile)
    .filter(
      (tile) => !taken.has(tile) && !known.some(({ rect }) => contains(rect, placeIn(tile, 0))),
    )
    .sort((a, b) => scatter(a) - scatter(b))
    .map((tile) => Array.from({ length: count }, (_, n) => placeIn(tile, n)));
}
