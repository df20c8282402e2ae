// Placing whole sentences on the map, with none on top of another.
//
// A sentence whose box is large enough stands inside it. Any other gets a dot somewhere in its box
// and stands beside that, or as a last resort at the end of a leader line.

import type { Landmark } from "../engine/questions";
import type { Place } from "../exact/plane";
import { MOST_BITS_FOR_A_PERCENTAGE, percent, shown } from "../text/format";
import type { FreeSpace } from "./free-space";
import {
  area,
  type Bounds,
  clamp,
  encloses,
  overlap,
  type Pixel,
  padded,
  square,
  toBounds,
  toPixel,
  toPlace,
  type Viewport,
} from "./geometry";
import {
  commonStart,
  LEADING,
  textWidth,
  visibleLines,
  type WrappedText,
  withoutLastWords,
  wrap,
} from "./line-breaking";

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u; // twice a Latin letter

/** A sentence in view. A filler was found at an arbitrary place, and not for being likely. */
export interface MapLandmark extends Landmark {
  isFiller?: boolean;
}

export interface Label {
  landmark: MapLandmark;
  wrapped: WrappedText;
  size: number; // of the font, in pixels
  bounds: Bounds;
  anchor: Pixel;
  place: Place; // the anchor in the window's units, where it stays during a pan
  tie: "inside" | "dot" | "leader"; // how it is tied to its box
  isUpright?: boolean; // it runs upward, along a thin box
  isProminent?: boolean;
  isExempt?: boolean; // from the rules of a calm map, since no place met them
}

/** Where a label outside its box may go: within the `room`, and on none of the `obstacles`. */
export type Site = { room: Bounds; obstacles: Bounds[] };

const DOT = 3; // its radius
const GAP = 8; // between a dot's centre and its label
const SPOTS = [0.5, 0.3, 0.7, 0.1, 0.9, 0.4, 0.6, 0.2, 0.8]; // along a box, for its dot
const EDGES = [
  [1, 0.5],
  [0, 0.5],
  [0.5, 1],
  [0.5, 0],
]; // of a box, for a dot whose label needs room
const LIKELY = 0.003; // of the screen: a smaller box gets no percentage
const COLUMNS = [60, 26, 16, 10, 5]; // letters to a line
const MOST_LINES = 12; // of a column
const LAST_WORDS = [Infinity, 24, 12, 6, 3]; // how many a prominent label keeps, by preference

/** A sentence with its lines, and the room that they take at a font size of 1. */
type Typeset = { wrapped: WrappedText; width: number; height: number };

const breaksAWord = ({ lines }: WrappedText): boolean =>
  lines.slice(0, -1).some((line) => !line.endsWith(" ") && !WIDE.test(line));

function sized({ wrapped, width, height }: Typeset, size: number) {
  return { wrapped, size, width: width * size, height: height * size };
}

export class Labeller {
  constructor(
    private readonly space: FreeSpace,
    private readonly viewport: Viewport,
    private readonly shared: string,
    private readonly hasPercentages: boolean,
    private readonly largest = 24, // type, in pixels
    private readonly siteOf?: (landmark: MapLandmark) => Site,
  ) {}

  /** Keep a label where it was. Returns null, as every way of placing does, if there is no room. */
  keep(old: Label, isSameZoom: boolean, isChosen: boolean, isUnfit?: (label: Label) => boolean) {
    const anchor = toPixel(this.viewport, old.place);
    const [dx, dy] = [anchor[0] - old.anchor[0], anchor[1] - old.anchor[1]];
    const bounds = { ...old.bounds, x: old.bounds.x + dx, y: old.bounds.y + dy };
    const moved = { ...old, anchor, bounds };
    const better = isSameZoom ? null : this.inside(old.landmark); // another zoom may have room
    if (better || (!isSameZoom && old.tie !== "dot")) return better;
    return isUnfit?.(moved) ? null : this.claim(moved, isChosen);
  }

  place(landmark: MapLandmark): Label | null {
    return this.inside(landmark) ?? this.beside(landmark);
  }

  /**
   * Place the chosen sentence, or one whose box fills much of the view: whole if there is room
   * anywhere, and otherwise by as many of its last words as fit. `at` is the chosen point.
   */
  prominent(landmark: MapLandmark, at?: Pixel): Label | null {
    const starts = LAST_WORDS.map((words) => withoutLastWords(shown(landmark.text), words));
    for (const before of new Set(starts)) {
      const [way] = this.unabridged(landmark, before);
      if (!way) continue;
      const label = this.whole(landmark, at, before) ?? this.onLeader(landmark, Infinity, way);
      if (label) return label;
    }
    return null;
  }

  /** Place a sentence in or beside its box, leaving out nothing but its start `before`. */
  whole(landmark: MapLandmark, at?: Pixel, before = ""): Label | null {
    const ways = this.unabridged(landmark, before);
    const few = ways.filter(({ wrapped }, i) => i === 0 || wrapped.lines.length <= 4);
    return (
      this.inside(landmark, ways) ??
      (at && this.beside(landmark, at, few)) ??
      this.beside(landmark, undefined, few)
    );
  }

  /** Place a label at the end of a leader line. Only with no `reach` may its dot lie under text. */
  onLeader(landmark: MapLandmark, reach: number, way = this.typeset(landmark)): Label | null {
    const box = this.boxOf(landmark);
    if (!box) return null;
    const spots = SPOTS.map((t): Pixel => [box.x + t * box.width, box.y + t * box.height]);
    const anchor = spots.find((at) => reach === Infinity || this.space.isClear(square(at, DOT)));
    if (!anchor) return null;
    const { wrapped, size, width, height } = sized(way, 12 * this.viewport.scale);
    let [best, nearest]: [Bounds | null, number] = [null, reach];
    const lowest = Math.min(anchor[1] + reach, this.viewport.screen[1]);
    for (let y = Math.max(anchor[1] - reach - height, 2); y < lowest; y += 4) {
      for (let x = 2; x < this.viewport.screen[0]; x += 12) {
        const across = Math.max(x - anchor[0], anchor[0] - x - width, 0);
        const distance = Math.hypot(across, y + height / 2 - anchor[1]);
        const bounds = { x, y, width, height };
        if (distance >= nearest || overlap(bounds, square(anchor, GAP))) continue;
        if (this.space.hasRoom(bounds)) [best, nearest] = [bounds, distance];
      }
    }
    return best && this.claim({ landmark, wrapped, size, bounds: best, anchor, tie: "leader" });
  }

  /** Place a label in the middle of its box, or as near to that as the marks allow. */
  inside(landmark: MapLandmark, ways?: Typeset[]): Label | null {
    const box = this.boxOf(landmark);
    const { scale } = this.viewport;
    const [least, margin] = this.hasPercentages ? [11 * scale, 3] : [12 * scale, 10];
    if (!box || box.height < least * LEADING + 2 || box.width < least) return null;
    const mayFit = box.width * box.height > (landmark.text.length * least ** 2) / 2;
    const [best] = (ways ?? this.wrappings(landmark, mayFit ? COLUMNS : []))
      .map((way) => {
        const fit = Math.min((box.width - margin) / way.width, (box.height - 2) / way.height);
        const merit = fit < least ? 0 : way.wrapped.after ? 1 : Math.min(fit, 1.6 * least);
        return { ...way, fit, merit };
      })
      .sort((a, b) => b.merit - a.merit);
    if (!best || best.fit < least) return this.upright(landmark, box, least);
    const fitted = Math.floor(Math.max(least, Math.min(0.8 * best.fit, this.largest * scale)));
    const { wrapped, size, width, height } = sized(best, fitted);
    const [slackX, slackY] = [box.width - width, box.height - height];
    const aside = clamp(slackY / 2 - 2, 0, height / 2 + 14);
    const inMiddle = [0, -aside, aside].map((down) => [0.5, down]);
    for (const [across, down] of [...inMiddle, [0.05, 0], [0.95, 0]]) {
      const bounds = { x: box.x + across * slackX, y: box.y + slackY / 2 + down, width, height };
      const anchor: Pixel = [bounds.x + width / 2, bounds.y + height / 2];
      const label = this.claim({ landmark, wrapped, size, bounds, anchor, tie: "inside" });
      if (label) return label;
    }
    return null;
  }

  /**
   * Keep later labels out of a box: they would be taken for its own. A box that all but fills the
   * screen must take them, since they have nowhere else to go.
   */
  reserve(landmark: MapLandmark): void {
    const box = this.boxOf(landmark);
    const { screen } = this.viewport;
    if (box && box.width * box.height <= 0.85 * screen[0] * screen[1]) this.space.take(box);
  }

  private boxOf = ({ rect }: MapLandmark) => toBounds(this.viewport, rect);

  /** Write a short reply with its percentage along its tall, thin box, as a street's name. */
  private upright(landmark: MapLandmark, box: Bounds, size: number): Label | null {
    const { wrapped, width: height, height: width } = sized(this.typeset(landmark), size);
    const anchor: Pixel = [box.x + box.width / 2, box.y + box.height / 2];
    const bounds = { x: anchor[0] - width / 2, y: anchor[1] - height / 2, width, height };
    if (!wrapped.note || visibleLines(wrapped).length > 1 || height > box.height) return null;
    return this.claim({ landmark, wrapped, size, bounds, anchor, tie: "inside", isUpright: true });
  }

  /** Place a label beside a dot in its box, or beside the chosen point `at`. */
  private beside(landmark: MapLandmark, at?: Pixel, ways?: Typeset[]): Label | null {
    const box = this.boxOf(landmark);
    const { camera, screen, scale } = this.viewport;
    const whole = { x: 1, y: 1, width: screen[0] - 2, height: screen[1] - 2 };
    const { room, obstacles } = this.siteOf?.(landmark) ?? { room: whole, obstacles: [] };
    if (!box || room.height < 12 * scale * LEADING) return null;
    const byShare = area(landmark.rect) > 0.002 * area(camera) ? 14 : 13;
    const points = landmark.isFiller || screen[0] < 800 ? 12 : byShare;
    const gap = GAP * scale;
    const letters = Math.min(room.width / (6.5 * scale), Math.max(22, landmark.text.length / 3));
    if (letters < 4) return null;
    const { x, y, width: across, height: down } = padded(box, -4);
    const isRoomy = Math.min(across, down) > 6;
    const edges = (isRoomy ? EDGES : []).map(([u, v]): Pixel => [x + u * across, y + v * down]);
    for (const way of ways ??
      this.wrappings(landmark, this.siteOf ? [Math.floor(letters)] : [], 5)) {
      const { wrapped, size, width, height } = sized(way, points * scale);
      if (width > room.width) continue;
      const isTall = box.height / height > box.width / width;
      const spots = SPOTS.slice(0, 1 + Math.floor(isTall ? box.height / 8 : box.width / 30));
      const anchors = spots.map((spot): Pixel => {
        const [across, down] = isTall ? [0.5, spot] : [spot, 0.5];
        return [box.x + box.width * across, box.y + box.height * down];
      });
      const sideways = ([x, y]: Pixel) =>
        [x + gap, x - gap - width].map((x) => [x, y - height / 2]);
      const stacked = ([x, y]: Pixel) => {
        const left = clamp(x - width / 2, room.x + 1, room.x + room.width - width - 1);
        return [y + 0.7 * gap, y - 0.7 * gap - height].map((top) => [left, top]);
      };
      for (const cornersAt of [sideways, stacked]) {
        for (const anchor of at ? [at] : [...anchors, ...edges]) {
          for (const [x, y] of cornersAt(anchor)) {
            const bounds = { x, y, width, height };
            const parts = at ? [bounds] : [bounds, square(anchor, 1)];
            const isBlocked = (part: Bounds) => obstacles.some((other) => overlap(other, part));
            if (!encloses(room, bounds) || parts.some(isBlocked)) continue;
            const label = { landmark, wrapped, size, bounds, anchor, tie: "dot" } as const;
            const placed = this.claim(label, anchor === at);
            if (placed) return placed;
          }
        }
      }
    }
    return null;
  }

  /** The ways to wrap a label: the usual one, and those of the `columns` that hold all of it. */
  private wrappings(landmark: MapLandmark, columns: number[], lines = MOST_LINES, before?: string) {
    const narrow = columns
      .map((room) => this.typeset(landmark, before, room, lines))
      .filter(({ wrapped }) => !(wrapped.after || breaksAWord(wrapped)));
    return [this.typeset(landmark, before, undefined, before === undefined ? 3 : 4), ...narrow];
  }

  private unabridged = (landmark: MapLandmark, before: string): Typeset[] =>
    this.wrappings(landmark, COLUMNS, MOST_LINES, before).filter(({ wrapped }) => !wrapped.after);

  /** Wrap and measure a label without its start `before`, in `lines` of so many `letters`. */
  private typeset(landmark: MapLandmark, before?: string, letters?: number, lines?: number) {
    const { text, ending, rect, bits } = landmark;
    const { camera, screen, scale } = this.viewport;
    const latin = letters ?? clamp(Math.floor(screen[0] / 13 / scale), 30, 48);
    const room = WIDE.test(text) ? Math.floor(latin / 2) : latin;
    const isLikely = area(rect) >= LIKELY * area(camera);
    const hasPercentage = this.hasPercentages && isLikely && bits < MOST_BITS_FOR_A_PERCENTAGE;
    const note = [ending, hasPercentage && percent(2 ** -bits)].filter(Boolean).join(", ");
    const whole = shown(text);
    const wrapped = wrap(whole, before ?? commonStart(whole, this.shared, room), room, note, lines);
    const seen = visibleLines(wrapped);
    const width = Math.max(...seen.map((line) => textWidth(line)));
    return { wrapped, width, height: seen.length * LEADING };
  }

  /** Take the room of a label and of its dot, if both are free. The chosen point is a dot already. */
  private claim(label: Omit<Label, "place">, isAtChosenPoint = false): Label | null {
    const { bounds, anchor, tie } = label;
    const dot = square(anchor, DOT);
    const isInSight = anchor.every((pixel, i) => pixel >= 0 && pixel <= this.viewport.screen[i]);
    if (!isInSight || !this.space.hasRoom(bounds)) return null;
    if (tie === "dot" && !isAtChosenPoint && !this.space.isClear(dot)) return null;
    if (tie === "dot") this.space.take(bounds, 7, 3);
    else this.space.take(bounds, 3, 0.5);
    if (tie !== "inside") this.space.take(dot);
    return { ...label, place: toPlace(this.viewport, anchor) };
  }
}
