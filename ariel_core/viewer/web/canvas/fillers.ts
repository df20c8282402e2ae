// Finding fillers: sentences for the parts of the screen where no likely one was found.

import { type About, sliceOf } from "../engine/questions";
import type { Place } from "../exact/plane";
import type { Size } from "./geometry";
import { usualCount } from "./label-rules";
import type { AskModel, SearchTarget, WindowSearch } from "./search";
import type { Label } from "./sentence-labels";

const TILE = [135, 120]; // pixels: about the room that one label wants around it
const RECORDED_TILE = [240, 80]; // a recording's texts are long
const GOLDEN = (Math.sqrt(5) - 1) / 2;
const AT_ONCE = 16; // places in one question
const ENOUGH = 30; // sentences in view, of which some will find no room

export class FillerSearch {
  constructor(
    private readonly search: WindowSearch,
    private readonly target: SearchTarget,
    private readonly ask: AskModel,
  ) {}

  async fillTwo(): Promise<void> {
    await this.fill((await this.tiles(1, 1)).slice(0, 2));
  }

  async fillAll({ isSlow, recording }: About): Promise<void> {
    if (recording) return this.fillFromRecording();
    const known = () => this.search.findings.landmarks;
    const inView = () => [...this.labels().map(({ landmark }) => landmark), ...known()];
    const isEnough = () => new Set(inView().map(({ text }) => text)).size >= ENOUGH;
    // Among likely sentences a random one reads as nonsense, so there a tile gets the best of four.
    const tries = known().length >= ENOUGH / 2 && !isSlow ? 4 : 1;
    const tiles = await this.tiles(1, tries);
    while (tiles.length && !(isSlow && isEnough()))
      await this.fill(tiles.splice(0, AT_ONCE / tries));
    // A small or crowded map still has room for a label here and there.
    const small =
      isSlow || this.labels().length >= 0.8 * usualCount(this.target)
        ? []
        : await this.tiles(0.6, 1);
    await this.fill(small.slice(0, 2 * ENOUGH));
    if (isEnough()) return;
    this.search.addFillers(await this.ask({ kind: "beam", slice: this.slice(), count: ENOUGH }));
  }

  /** Ask for a recorded text in each tile, since most points would decode to an unexplored part. */
  private async fillFromRecording(): Promise<void> {
    const { screen, scale } = this.target;
    const tiles = RECORDED_TILE.map((size, i) => Math.min(Math.ceil(screen[i] / size / scale), 64));
    this.search.addFillers(await this.ask({ kind: "explored", slice: this.slice(), tiles }));
  }

  private slice = () => sliceOf(this.target.plane, this.target.window);

  private labels = () => this.search.labelsIn(this.target);

  private async tiles(size: number, tries: number): Promise<Place[][]> {
    await new Promise((drawn) => setTimeout(drawn)); // what has been found gets its labels first
    return emptyTiles(this.labels(), this.target.screen, size * this.target.scale, tries);
  }

  /** Decode the places of each tile, and keep the likeliest of its sentences. */
  private async fill(tiles: Place[][]): Promise<void> {
    if (!tiles.length) return;
    const found = await this.ask({ kind: "probe", slice: this.slice(), places: tiles.flat() });
    const byTile = tiles.map(({ length }) => found.splice(0, length));
    this.search.addFillers(byTile.map((tried) => tried.sort((a, b) => a.bits - b.bits)[0]));
  }
}

/**
 * For each tile that has no label's dot in it, some places near its centre. They are staggered,
 * since those of one column would all start with the same word, and the tiles come scattered.
 */
function emptyTiles(labels: Label[], screen: Size, scale: number, count: number): Place[][] {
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
