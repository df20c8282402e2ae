// The rules that keep a map calm. A label lies in its own district, off the boxes of likelier
// sentences and apart from other labels, and each district gets labels in proportion to its area.

import { type Rect, rectOf, UNIT } from "../exact/plane";
import { MOST_BITS_FOR_A_PERCENTAGE, percent, shown } from "../text/format";
import type { FreeSpace } from "./free-space";
import type { Bounds, Pixel, Viewport } from "./geometry";
import {
  encloses,
  middleOf,
  overlap,
  padded,
  rescaled,
  sizeOf,
  square,
  toBounds,
} from "./geometry";
import type { Layer } from "./layers";
import type { MapLandmark } from "./search";
import type { Column, Label, Way, Wording } from "./sentence-labels";
import { beside, claim, dotsIn, inside, turned, upright } from "./sentence-labels";
import { startOfLast } from "./typesetting";

const ROOM = { sentences: 20_000, replies: 12_000 }; // square pixels to a label
export const FILLING = 0.5; // of the screen: such a box fills the view
const APART = 8; // pixels between a label with a dot and the next
const MOST_WRITTEN = 0.13; // of a map, by replies beside dots: long ones would hide it
const LIKELY = 0.003; // of the screen: a smaller box gets no percentage
const LAST_WORDS = [Infinity, 24, 12, 6, 3]; // how many a prominent label keeps, by preference
const SIZES = [24, 20, 17, 14, 12]; // of the type inside a box
// biome-ignore format: a table
const COLUMNS: Record<string, Column[]> = {
  sentences: [[21, 3], [11, 5]],
  replies: [[15, 2], [9, 3], [6, 4]], // they are long, and their beginnings tell the most
  prominent: [[24, 4], [12, 4], [28, 12]],
};

export interface MapLabel extends Label {
  landmark: MapLandmark;
  isExempt?: boolean; // from the rules, since it is prominent or no place met them
}

/** A sentence in view, with its box and its district on the screen. */
export type Sentence = MapLandmark & { box: Bounds; district?: Bounds };

/** Each way of labelling returns the label, or nothing if the rules leave no room for it. */
export class Labeller {
  readonly sentences = new Map<string, Sentence>(); // by their texts
  readonly labels = new Map<string, MapLabel>(); // likewise
  readonly boxes: Bounds[]; // of the sentences, unless so thin that text may cross them
  readonly isOfReplies: boolean;
  readonly fitting: number; // how many labels its size has room for
  readonly usual: number; // of labels on such a map, which is more than that on a small one
  named: Bounds[] = []; // places with a name, which hold only their own sentences
  private readonly dots: Pixel[] = [];
  private written = 0; // the share of the screen under the labels beside those

  constructor(
    private readonly viewport: Viewport,
    readonly space: FreeSpace,
    landmarks: MapLandmark[],
    private readonly layer?: Layer,
  ) {
    const frame = layer ? rectOf(viewport.window, layer.window) : UNIT;
    const homes = this.boundsOf(layer?.homes.map((region) => rescaled(region, frame)) ?? []);
    const districts = homes.length ? homes : [padded(space.whole, 1)];
    for (const landmark of landmarks) {
      const box = toBounds(viewport, landmark.rect);
      if (box && !this.sentences.has(landmark.text))
        this.sentences.set(landmark.text, { ...landmark, box, district: around(box, districts) });
    }
    this.isOfReplies = layer?.hasPercentages ?? false;
    const thinnest = this.isOfReplies ? 5 : 10; // pixels
    const boxes = Array.from(this.sentences.values(), ({ box }) => box);
    this.boxes = boxes.filter(({ width, height }) => Math.min(width, height) >= thinnest);
    // A box that fills the view needs one label, so it does not count as room for more.
    const room = (this.isOfReplies ? ROOM.replies : ROOM.sentences) * viewport.scale ** 2;
    const largest = Math.max(0, ...this.boxes.map(sizeOf)) / sizeOf(space.whole);
    const free = largest > FILLING ? 1 - largest : 1;
    this.fitting = (free * sizeOf(space.whole)) / room;
    this.usual = Math.max(12 * free, this.fitting);
  }

  boundsOf = (things: { rect: Rect }[]): Bounds[] =>
    things.flatMap(({ rect }) => toBounds(this.viewport, rect) ?? []);

  add(landmark: Sentence, ways: Iterable<Way>, isAllowed?: (way: Way) => boolean, at?: Pixel) {
    const way = claim(this.space, ways, isAllowed, at);
    if (!way) return undefined;
    const { text, isFiller } = landmark;
    const label: MapLabel = { ...way, landmark, sentence: text, isFiller };
    this.labels.set(text, label);
    if (way.dot) {
      this.dots.push(way.dot);
      this.written += sizeOf(way.bounds) / sizeOf(this.space.whole);
    }
    return label;
  }

  /** Label a sentence in its box. A reply may also run upward, along a thin one. */
  inside(sentence: Sentence, start?: number) {
    const { box } = sentence;
    if (Math.min(box.width, box.height) < 11) return undefined;
    const sizes = [...SIZES, ...(this.isOfReplies ? [11] : [])].map((x) => x * this.viewport.scale);
    const wording = this.wordingOf(sentence, start);
    const level = this.add(sentence, inside(wording, box, sizes));
    if (level || !this.isOfReplies || box.height < box.width) return level;
    return this.add(sentence, upright(inside(wording, turned(box), sizes.slice(-1))));
  }

  /** Label a sentence beside a dot, in its district. A reply may run upward, along a thin one. */
  beside(sentence: Sentence) {
    const { box, district = box } = sentence;
    const [room, dots, isAtHome] = [padded(district, -2), dotsIn(box), this.isAtHome(sentence)];
    const isFit = (way: Way) => isAtHome(way) && this.isApart(way);
    const level = this.add(sentence, this.waysBeside(sentence, dots, room), isFit);
    if (level || !this.isOfReplies || room.width > 60) return level;
    const swapped = dots.map(([x, y]): Pixel => [y, x]);
    return this.add(sentence, upright(this.waysBeside(sentence, swapped, turned(room))), isFit);
  }

  /** Label a sentence beside a dot, anywhere. */
  astray(sentence: Sentence, isAllowed = (_: Way) => true) {
    const ways = this.waysBeside(sentence, dotsIn(sentence.box), this.space.whole);
    const label = this.add(sentence, ways, (way) => isAllowed(way) && this.isApart(way));
    if (label) label.isExempt = true;
  }

  /**
   * Label the chosen sentence, or one whose box fills much of the view: whole if there is room
   * anywhere, and otherwise by as many of its last words as fit. `at` is the chosen point.
   */
  prominent(sentence: Sentence, at?: Pixel): void {
    const [screen, dots] = [this.space.whole, [...(at ? [at] : []), ...dotsIn(sentence.box)]];
    for (const start of new Set(LAST_WORDS.map((n) => startOfLast(n, shown(sentence.text))))) {
      const wording = this.wordingOf(sentence, start);
      const ways = () => beside(wording, dots, screen, 13 * this.viewport.scale, COLUMNS.prominent);
      const label =
        this.inside(sentence, start) ||
        this.add(sentence, ways(), this.isAtHome(sentence), at) ||
        this.add(sentence, ways(), undefined, at);
      if (!label) continue;
      label.isExempt = true;
      return;
    }
  }

  /** Whether the named place around a sentence, or else its district, has no label yet. */
  isFirst = ({ box, district }: Sentence): boolean =>
    this.countIn(around(box, this.named) ?? district) === 0;

  /** Whether a sentence's district has less than its share of the labels. */
  isWanted = ({ district }: Sentence): boolean =>
    this.countIn(district) <
    (district ? sizeOf(district) / sizeOf(this.space.whole) : 0) * this.usual;

  /** The test of whether a label is off all boxes that are about as large as its own, or larger. */
  isOffLargerBoxes({ box }: Sentence) {
    const larger = this.boxes.filter((other) => other !== box && sizeOf(other) > 0.7 * sizeOf(box));
    return ({ bounds }: Way) => !larger.some((other) => overlap(padded(other, -1), bounds));
  }

  /** The test of whether a label lies in its sentence's district, and on no other's place. */
  isAtHome(sentence: Sentence) {
    const { box, district = box } = sentence;
    const [own, isOff] = [around(box, this.named), this.isOffLargerBoxes(sentence)];
    const isOnAName = (bounds: Bounds) =>
      this.named.some((other) => other !== own && overlap(padded(other, -1), bounds));
    return (way: Way) =>
      !way.dot ||
      (encloses(padded(district, 1), way.bounds) && isOff(way) && !isOnAName(way.bounds));
  }

  private isApart = ({ bounds }: Way): boolean =>
    this.space.isClear(padded(bounds, 0, APART / 2)) &&
    !this.dots.some((dot) => overlap(square(dot, 1.5 * APART), bounds));

  private countIn = (place?: Bounds): number =>
    [...this.labels.values()].filter(
      ({ dot, bounds }) => place && encloses(place, square(dot ?? middleOf(bounds), 0)),
    ).length;

  private waysBeside(sentence: Sentence, dots: Pixel[], room: Bounds) {
    const { screen, scale } = this.viewport;
    const isSmall = sentence.isFiller || screen[0] < 800 || this.isOfReplies;
    const columns = this.isOfReplies ? COLUMNS.replies : COLUMNS.sentences;
    if (this.isOfReplies && this.written > MOST_WRITTEN) return [];
    return beside(this.wordingOf(sentence), dots, room, (isSmall ? 12 : 13) * scale, columns);
  }

  /** All words from a `start` on. Without one, a long beginning that nearly all share is left out. */
  private wordingOf({ text, ending, box, bits }: Sentence, start?: number): Wording {
    const [whole, shared] = [shown(text), this.layer?.shared ?? ""];
    const isShared = shared.length > 16 && whole.length > 50 && whole.startsWith(shared);
    const from =
      start ?? (isShared ? Math.min(shared.lastIndexOf(" ") + 1, startOfLast(3, whole)) : 0);
    const isLikely = sizeOf(box) >= LIKELY * sizeOf(this.space.whole);
    const hasPercentage = this.isOfReplies && isLikely && bits < MOST_BITS_FOR_A_PERCENTAGE;
    const note = [ending, hasPercentage && percent(2 ** -bits)].filter(Boolean).join(", ");
    return { text: from ? `…${whole.slice(from)}` : whole, note, mayBeCut: start === undefined };
  }
}

/** The first of some places that holds the middle of a box. */
const around = (box: Bounds, places: Bounds[]): Bounds | undefined =>
  places.find((place) => encloses(place, square(middleOf(box), 0)));
