// What keeps a map calm. A label lies in its own district, off the boxes of likelier sentences and
// apart from other labels, and each district gets labels in proportion to its area.

import { type Rect, rectOf } from "../exact/plane";
import { LARGE } from "./districts";
import {
  area,
  type Bounds,
  encloses,
  overlap,
  padded,
  rectOutOf,
  square,
  toBounds,
  type Viewport,
} from "./geometry";
import type { Layer } from "./layers";
import type { Label, MapLandmark, Site } from "./sentence-labels";

const ROOM = 20_000; // square pixels to a label
const APART = 10; // pixels between a label and the next

/** How many labels a map of this size should have. */
export const usualCount = ({ screen, scale }: Viewport): number =>
  Math.max(12, (screen[0] * screen[1]) / (ROOM * scale ** 2));

const sizeOf = ({ width, height }: Bounds): number => width * height;

export class LabelRules {
  readonly labels = new Map<string, Label>(); // by their sentences
  readonly boxes: Bounds[]; // of the sentences that can be seen
  named: Bounds[] = []; // places with a name, which hold only their own sentences
  private readonly districts: Bounds[];
  private readonly whole: Bounds;

  constructor(
    private readonly viewport: Viewport,
    landmarks: MapLandmark[],
    layer?: Layer,
  ) {
    const [width, height] = viewport.screen;
    this.whole = { x: 0, y: 0, width, height };
    const thinnest = layer?.hasPercentages ? 5 : 10; // pixels: text may cross a thinner box
    this.boxes = this.boundsOf(landmarks.map(({ rect }) => rect)).filter(
      (box) => Math.min(box.width, box.height) >= thinnest,
    );
    const rects = (layer?.scene.regions ?? [])
      .filter(({ rect }, i) => layer?.districts[i].level === 1 && area(rect) >= LARGE)
      .map(({ rect }) => rect);
    // Where slivers take most of the view, as in a flat model, they count as one district.
    const isDivided = layer && rects.reduce((sum, rect) => sum + area(rect), 0) > 0.5;
    const frame = isDivided && rectOf(viewport.window, layer.window);
    this.districts = frame ? this.boundsOf(rects.map((r) => rectOutOf(frame, r))) : [this.whole];
  }

  boundsOf = (rects: Rect[]): Bounds[] => rects.flatMap((r) => toBounds(this.viewport, r) ?? []);

  /** Where a sentence's label may go. One that `mayStray` can leave its district. */
  siteOf(landmark: MapLandmark, mayStray = false): Site {
    const [box = this.whole] = this.boundsOf([landmark.rect]);
    const room = padded(mayStray ? this.whole : (this.around(landmark, this.districts) ?? box), -3);
    const own = this.around(landmark, this.named);
    const named = this.named.filter((other) => other !== own).map((other) => padded(other, -1));
    const texts = [...this.labels.values()].flatMap(({ bounds, anchor }) => [
      padded(bounds, APART),
      square(anchor, 1.3 * APART),
    ]);
    const obstacles = [...this.largerThan(landmark), ...named, ...texts];
    return { room, obstacles: obstacles.filter((other) => overlap(other, room)) };
  }

  isStray({ landmark, bounds, tie }: Label): boolean {
    const district = this.around(landmark, this.districts);
    return tie !== "inside" && !(district && encloses(padded(district, 1), bounds));
  }

  /** Whether a label lies outside its district, or on the box of a likelier sentence. */
  breaks = (label: Label): boolean =>
    this.isStray(label) ||
    this.largerThan(label.landmark).some((box) => overlap(box, label.bounds));

  /** Whether the named place around a sentence, or else its district, has no label yet. */
  isFirst(landmark: MapLandmark): boolean {
    return this.countIn(this.around(landmark, [...this.named, ...this.districts])) === 0;
  }

  /** Whether a sentence's district has less than its share of the labels. */
  isWanted(landmark: MapLandmark): boolean {
    const district = this.around(landmark, this.districts);
    const share = district ? sizeOf(district) / sizeOf(this.whole) : 0;
    return this.countIn(district) < share * usualCount(this.viewport);
  }

  private largerThan({ rect }: MapLandmark): Bounds[] {
    const own = sizeOf(toBounds(this.viewport, rect) ?? this.whole);
    return this.boxes.filter((box) => sizeOf(box) > 1.001 * own).map((box) => padded(box, -1));
  }

  private countIn(place?: Bounds): number {
    const isIn = ({ anchor }: Label) => place && encloses(place, square(anchor, 0));
    return [...this.labels.values()].filter(isIn).length;
  }

  /** The first of some places that holds the middle of a sentence's box. */
  private around({ rect }: MapLandmark, places: Bounds[]): Bounds | undefined {
    const box = toBounds(this.viewport, rect);
    const middle = box && square([box.x + box.width / 2, box.y + box.height / 2], 0);
    return places.find((place) => middle && encloses(place, middle));
  }
}
