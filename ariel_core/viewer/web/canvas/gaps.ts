// Sentences for the parts of the screen where the search for likely ones found none.

import {
  type About,
  type Answers,
  type Landmark,
  type Question,
  sliceOf,
} from "../engine/questions";
import type { Place } from "../exact/plane";
import type { Size } from "./camera";
import type { Target } from "./search";
import type { Label, MapLandmark } from "./sentence-labels";

/** An engine's `Ask`, for one model and for as long as one search lasts. */
export type Enquire = <Q extends Question>(question: Q) => Promise<Answers[Q["kind"]]>;

const TILE = [190, 46]; // pixels: about the room that one label wants around it
const RECORDED_TILE = [240, 80];
const GOLDEN = (Math.sqrt(5) - 1) / 2;
const AT_ONCE = 16; // places in one question
const ENOUGH = 30; // sentences in view, of which some will find no room

export class Gaps {
  constructor(
    private readonly target: Target,
    private readonly about: About,
    private readonly ask: Enquire,
    private readonly labelled: () => Label[],
    private readonly onFound: (fillers: MapLandmark[]) => void,
  ) {}

  async fillTwo(): Promise<void> {
    await this.fill((await this.tiles(1, 1)).slice(0, 2));
  }

  /** `known` gives the sentences that have been found so far, whether labelled or not. */
  async fillAll(known: () => MapLandmark[]): Promise<void> {
    const { isSlow, recording } = this.about;
    if (recording) return this.fillFromRecording();
    const inView = () => [...this.labelled().map(({ landmark }) => landmark), ...known()];
    const isEnough = () => new Set(inView().map(({ text }) => text)).size >= ENOUGH;
    // Among likely sentences a random one reads as nonsense, so there a gap gets the best of four.
    const tries = known().length >= ENOUGH / 2 && !isSlow ? 4 : 1;
    const tiles = await this.tiles(1, tries);
    while (tiles.length && !(isSlow && isEnough()))
      await this.fill(tiles.splice(0, AT_ONCE / tries));
    // A small or crowded map still has room for a label here and there.
    const small = isSlow || this.labelled().length >= ENOUGH ? [] : await this.tiles(0.6, 1);
    await this.fill(small.slice(0, 2 * ENOUGH));
    if (!isEnough()) this.add(await this.ask({ kind: "beam", slice: this.slice(), count: ENOUGH }));
  }

  /** A probe would find a gap. The recording's whole texts are long, so their tiles are large. */
  private async fillFromRecording(): Promise<void> {
    const { screen, scale } = this.target;
    const tiles = RECORDED_TILE.map((size, i) => Math.min(Math.ceil(screen[i] / size / scale), 64));
    this.add(await this.ask({ kind: "recorded", slice: this.slice(), tiles }));
  }

  private slice() {
    return sliceOf(this.target.plane, this.target.window);
  }

  private async tiles(size: number, tries: number): Promise<Place[][]> {
    await new Promise((drawn) => setTimeout(drawn)); // what has been found gets its labels first
    return emptyTiles(this.labelled(), this.target.screen, size * this.target.scale, tries);
  }

  /** For each tile, the likeliest of the sentences at its places. */
  private async fill(tiles: Place[][]): Promise<void> {
    if (!tiles.length) return;
    const found = await this.ask({ kind: "probe", slice: this.slice(), places: tiles.flat() });
    this.add(tiles.map(({ length }) => found.splice(0, length).sort((a, b) => a.bits - b.bits)[0]));
  }

  private add(found: Landmark[]): void {
    this.onFound(found.map((landmark) => ({ ...landmark, isFiller: true })));
  }
}

/**
 * For each tile that has no label's dot in it, some places near its centre. They are staggered,
 * since those of one column would all start with the same word, and the tiles come scattered.
 */
function emptyTiles(
  labels: readonly Label[],
  screen: Size,
  scale: number,
  count: number,
): Place[][] {
  const [columns, rows] = TILE.map((size, i) => Math.max(2, Math.round(screen[i] / size / scale)));
  const tileOf = ([u, v]: Place) => Math.floor(u * columns) + columns * Math.floor(v * rows);
  const taken = new Set(labels.map(({ place }) => tileOf(place)));
  const scatter = (n: number) => ((n + 1) * GOLDEN) % 1;
  const placeIn = (tile: number, n: number): Place => [
    ((tile % columns) + 0.1 + 0.7 * scatter(7 * tile + n)) / columns,
    (Math.floor(tile / columns) + 0.25 + 0.5 * scatter(3 * tile + 2 * n)) / rows,
  ];
  const isKnown = ([u, v]: Place) =>
    labels.some(
      ({ landmark: { rect } }) => rect[0] < u && u < rect[1] && rect[2] < v && v < rect[3],
    );
  return Array.from({ length: columns * rows }, (_, tile) => tile)
    .filter((tile) => !taken.has(tile) && !isKnown(placeIn(tile, 0)))
    .sort((a, b) => scatter(a) - scatter(b))
    .map((tile) => Array.from({ length: count }, (_, n) => placeIn(tile, n)));
}
