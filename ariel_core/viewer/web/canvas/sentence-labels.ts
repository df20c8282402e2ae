// Setting whole sentences on the map, with none on top of another.
//
// A sentence whose box is large enough stands inside it. Any other gets a dot somewhere in its box
// and stands beside that, or as a last resort at the end of a leader line.

import type { Landmark } from "../engine/questions";
import type { Place, Rect } from "../exact/plane";
import { MOST_BITS_FOR_A_SHARE, percent, shown } from "../text/format";
import {
  area,
  type Bounds,
  overlap,
  type Pixel,
  rectOutOf,
  type Size,
  square,
  toBounds,
  toPixel,
  toPlace,
} from "./camera";
import type { FreeSpace } from "./free-space";
import {
  allBut,
  commonStart,
  LEADING,
  measure,
  type Setting,
  set,
  visibleLines,
} from "./line-breaking";

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u; // twice a Latin letter

/** A landmark in the units of the current window. A filler was not found for being likely. */
export interface MapLandmark extends Landmark {
  isFiller: boolean;
}

/** The same landmark, for a window in which its own lies at `frame`. */
export const moved = (landmark: MapLandmark, frame: Rect): MapLandmark => ({
  ...landmark,
  rect: rectOutOf(frame, landmark.rect),
});

export interface Label {
  landmark: MapLandmark;
  setting: Setting;
  size: number; // of the type, in pixels
  bounds: Bounds;
  anchor: Pixel;
  place: Place; // the anchor in the window's units, where it stays during a pan
  tie: "inside" | "dot" | "leader";
  isProminent?: boolean;
}

const DOT = 3; // its radius
const GAP = 8; // between a dot's centre and its label
const SPOTS = [0.5, 0.3, 0.7, 0.1, 0.9, 0.4, 0.6, 0.2, 0.8]; // along a box, for its dot
const LIKELY = 0.003; // of the screen: a smaller box gets no percentage
const COLUMNS = [60, 26, 16, 10, 5]; // letters to a line

const MOST_LINES = 12; // of a column
const ENDINGS = [Infinity, 24, 12, 6, 3]; // the words that a prominent label keeps, by preference

/** A sentence with its lines, and the room that they take in type of one pixel. */
type Typeset = { setting: Setting; width: number; height: number };

const breaksAWord = ({ lines }: Setting): boolean =>
  lines.slice(0, -1).some((line) => !line.endsWith(" ") && !WIDE.test(line));

const sized = ({ setting, width, height }: Typeset, size: number) => ({
  setting,
  size,
  width: width * size,
  height: height * size,
});

export class Labeller {
  constructor(
    private readonly space: FreeSpace,
    private readonly camera: Rect,
    private readonly screen: Size,
    private readonly scale: number,
    private readonly shared: string,
    private readonly hasShares: boolean,
  ) {}

  /** The label just where it was, if there is still room for it. */
  keep(old: Label, isSameZoom: boolean, isChosen: boolean): Label | null {
    const anchor = toPixel(this.camera, this.screen, old.place);
    const [dx, dy] = [anchor[0] - old.anchor[0], anchor[1] - old.anchor[1]];
    const bounds = { ...old.bounds, x: old.bounds.x + dx, y: old.bounds.y + dy };
    if (isSameZoom) return this.claim({ ...old, anchor, bounds }, isChosen);
    if (old.tie !== "dot") return null; // another zoom may have room for something better
    return this.inside(old.landmark) ?? this.claim({ ...old, anchor, bounds }, isChosen);
  }

  place(landmark: MapLandmark): Label | null {
    return this.inside(landmark) ?? this.beside(landmark);
  }

  /**
   * The chosen sentence, or one whose box fills much of the view: whole if there is room anywhere,
   * and otherwise by as many of its last words as fit. `at` is the chosen point.
   */
  prominent(landmark: MapLandmark, at?: Pixel): Label | null {
    for (const before of new Set(ENDINGS.map((words) => allBut(shown(landmark.text), words)))) {
      const columns = COLUMNS.map((room) => this.typeset(landmark, before, room, MOST_LINES));
      const ways = [this.typeset(landmark, before, undefined, 4), ...columns].filter(
        ({ setting }, i) => !setting.after && (i === 0 || !breaksAWord(setting)),
      );
      const label =
        this.inside(landmark, ways) ??
        (ways.length
          ? ((at && this.beside(landmark, at, ways[0])) ??
            this.beside(landmark, undefined, ways[0]) ??
            this.lead(landmark, Infinity, ways[0]))
          : null);
      if (label) return { ...label, isProminent: true };
    }
    return null;
  }

  /** In the nearest free place within reach. Only with no limit may its dot lie under other type. */
  lead(landmark: MapLandmark, reach: number, way = this.typeset(landmark)): Label | null {
    const box = toBounds(this.camera, this.screen, landmark.rect);
    if (!box) return null;
    const anchors = SPOTS.map(
      (spot): Pixel => [box.x + spot * box.width, box.y + spot * box.height],
    );
    const anchor = anchors.find(
      (each) => reach === Infinity || this.space.isClear(square(each, DOT)),
    );
    if (!anchor) return null;
    const { setting, size, width, height } = sized(way, 12 * this.scale);
    let [best, nearest]: [Bounds | null, number] = [null, reach];
    const lowest = Math.min(anchor[1] + reach, this.screen[1]);
    for (let y = Math.max(anchor[1] - reach - height, 2); y < lowest; y += 4) {
      for (let x = 2; x < this.screen[0]; x += 12) {
        const across = Math.max(x - anchor[0], anchor[0] - x - width, 0);
        const distance = Math.hypot(across, y + height / 2 - anchor[1]);
        const bounds = { x, y, width, height };
        if (distance >= nearest || overlap(bounds, square(anchor, GAP))) continue;
        if (this.space.hasRoom(bounds)) [best, nearest] = [bounds, distance];
      }
    }
    return best && this.claim({ landmark, setting, size, bounds: best, anchor, tie: "leader" });
  }

  /** In the middle of its box, or as near to that as the marks allow. */
  inside(landmark: MapLandmark, ways?: Typeset[]): Label | null {
    const box = toBounds(this.camera, this.screen, landmark.rect);
    const [least, margin] = this.hasShares ? [11 * this.scale, 3] : [12 * this.scale, 10];
    if (!box || box.height < least * LEADING + 2 || box.width < 2 * least) return null;
    const mayFit = box.width * box.height > (landmark.text.length * least ** 2) / 2;
    const [best] = (ways ?? this.waysToSet(landmark, this.hasShares && mayFit))
      .map((way) => {
        const fit = Math.min((box.width - margin) / way.width, (box.height - 2) / way.height);
        return {
          ...way,
          fit,
          merit: fit < least ? 0 : way.setting.after ? 1 : Math.min(fit, 2 * least),
        };
      })
      .sort((a, b) => b.merit - a.merit);
    if (!best || best.fit < least) return null;
    const { setting, fit, ...unit } = best;
    const size = Math.floor(Math.max(least, Math.min(0.8 * fit, 28 * this.scale)));
    const [width, height] = [unit.width * size, unit.height * size];
    const [slackX, slackY] = [box.width - width, box.height - height];
    const aside = Math.min(slackY / 2, height / 2 + 14);
    for (const [across, down] of [
      [0.5, 0],
      [0.5, -aside],
      [0.5, aside],
      [0.05, 0],
      [0.95, 0],
    ]) {
      const bounds = { x: box.x + across * slackX, y: box.y + slackY / 2 + down, width, height };
      const anchor: Pixel = [bounds.x + width / 2, bounds.y + height / 2];
      const label = this.claim({ landmark, setting, size, bounds, anchor, tie: "inside" });
      if (label) return label;
    }
    return null;
  }

  /**
   * Keep later labels out of a box, or its middle `share`: they would be taken for its own. A box
   * that all but fills the screen must take them, since they have nowhere else to go.
   */
  reserve({ rect }: MapLandmark, share = 1): void {
    const box = toBounds(this.camera, this.screen, rect);
    if (!box || box.width * box.height > 0.85 * this.screen[0] * this.screen[1]) return;
    this.space.take(box, 0, (box.height * (share - 1)) / 2);
  }

  private beside(landmark: MapLandmark, at?: Pixel, way = this.typeset(landmark)): Label | null {
    const box = toBounds(this.camera, this.screen, landmark.rect);
    if (!box) return null;
    const share = area(landmark.rect) / area(this.camera);
    const points =
      landmark.isFiller || this.screen[0] < 800
        ? 12
        : share > 0.002
          ? 16
          : share > 0.0008
            ? 14
            : 13;
    const { setting, size, width, height } = sized(way, points * this.scale);
    const isTall = box.height / height > box.width / width;
    const spots = SPOTS.slice(0, 1 + Math.floor(isTall ? box.height / 8 : box.width / 30));
    const anchors = spots.map((spot): Pixel => {
      return [
        box.x + box.width * (isTall ? 0.5 : spot),
        box.y + box.height * (isTall ? spot : 0.5),
      ];
    });
    const gap = GAP * this.scale;
    const sideways = [
      [gap, -height / 2],
      [-gap - width, -height / 2],
    ];
    // A label above or below its dot is easily taken for another's, so few get one there.
    const upright =
      at || share > 0.001
        ? [
            [-width / 2, -gap - height],
            [-width / 2, gap],
          ]
        : [];
    for (const corners of [sideways, upright]) {
      for (const anchor of at ? [at] : anchors) {
        for (const [dx, dy] of corners) {
          const bounds = { x: anchor[0] + dx, y: anchor[1] + dy, width, height };
          const label = this.claim(
            { landmark, setting, size, bounds, anchor, tie: "dot" },
            anchor === at,
          );
          if (label) return label;
        }
      }
    }
    return null;
  }

  /** A reply may be long, or its box tall and thin, so it is also tried in columns. */
  private waysToSet(landmark: MapLandmark, inColumns: boolean): Typeset[] {
    const columns = (inColumns ? COLUMNS : [])
      .map((room) => this.typeset(landmark, undefined, room, MOST_LINES))
      .filter(({ setting }) => !(setting.after || breaksAWord(setting)));
    return [this.typeset(landmark), ...columns];
  }

  /** Without its start `before`, in lines of so many letters. Each has its usual value. */
  private typeset(
    landmark: MapLandmark,
    before?: string,
    letters?: number,
    lines?: number,
  ): Typeset {
    const { text, ending, rect, bits } = landmark;
    const usual = Math.min(48, Math.max(30, Math.floor(this.screen[0] / 13 / this.scale)));
    const room = (letters ?? usual) >> Number(WIDE.test(text));
    const isLikely = area(rect) >= LIKELY * area(this.camera);
    const share = this.hasShares && isLikely && bits < MOST_BITS_FOR_A_SHARE && percent(2 ** -bits);
    const note = [ending, share].filter(Boolean).join(", ");
    const whole = shown(text);
    const setting = set(whole, before ?? commonStart(whole, this.shared, room), room, note, lines);
    const seen = visibleLines(setting);
    const width = Math.max(...seen.map((line) => measure(line)));
    return { setting, width, height: seen.length * LEADING };
  }

  /** Take the room of a label and of its dot, if both are free. The chosen point is a dot already. */
  private claim(label: Omit<Label, "place">, isAtChosenPoint = false): Label | null {
    const { bounds, anchor, tie } = label;
    const dot = square(anchor, DOT);
    const isInSight = anchor.every((pixel, i) => pixel >= 0 && pixel <= this.screen[i]);
    if (!isInSight || !this.space.hasRoom(bounds)) return null;
    if (tie === "dot" && !isAtChosenPoint && !this.space.isClear(dot)) return null;
    if (tie === "dot") this.space.take(bounds, 7, 3);
    else this.space.take(bounds, 3, 0.5);
    if (tie !== "inside") this.space.take(dot);
    return { ...label, place: toPlace(this.camera, this.screen, anchor) };
  }
}
