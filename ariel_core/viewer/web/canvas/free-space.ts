import { type Bounds, encloses, overlap, type Pixel, padded, type Size, square } from "./geometry";
import type { Shape } from "./marks";

/** The part of the screen that holds no mark and no text yet. */
export class FreeSpace {
  private readonly taken: Bounds[] = [];
  private readonly segments: [from: Pixel, to: Pixel][] = [];
  readonly whole: Bounds;

  constructor([width, height]: Size, shapes: readonly Shape[] = []) {
    this.whole = { x: 1, y: 1, width: width - 2, height: height - 2 };
    for (const shape of shapes) {
      if (shape.kind === "caption") this.take(shape.bounds);
      else if (shape.kind === "line")
        for (const [i, to] of shape.corners.slice(1).entries())
          this.segments.push([shape.corners[i], to]);
      else if (shape.kind === "disc") {
        this.take(square(shape.at, shape.radius + 1));
        if (shape.tip) this.take(square(shape.tip, 5));
      } else if (!shape.isSelection || shape.bounds.height >= 24) {
        // A level edge would strike a label through. A sliver's label must stay by its dot, though.
        const { y, height } = shape.bounds;
        for (const edge of [y, y + height])
          this.take({ ...shape.bounds, y: edge, height: 0 }, 0, 1);
      }
    }
  }

  /** Whether text could stand here: wholly in sight, and on nothing else. */
  hasRoom(bounds: Bounds): boolean {
    return encloses(this.whole, bounds) && this.isClear(bounds);
  }

  isClear(bounds: Bounds): boolean {
    return (
      !this.taken.some((taken) => overlap(taken, bounds)) &&
      !this.segments.some(([from, to]) => crosses(from, to, padded(bounds, 4)))
    );
  }

  /** Take these bounds, with a margin across and up. */
  take(bounds: Bounds, across = 0, up = across): void {
    this.taken.push(padded(bounds, across, up));
  }
}

/** Whether a segment meets a rectangle: their bounds do, and it has corners on both sides. */
function crosses([x1, y1]: Pixel, [x2, y2]: Pixel, bounds: Bounds): boolean {
  const [{ x, y, width, height }, across, down] = [bounds, x2 - x1, y2 - y1];
  const around = { x: Math.min(x1, x2), y: Math.min(y1, y2) };
  if (!overlap({ ...around, width: Math.abs(across), height: Math.abs(down) }, bounds))
    return false;
  const aside = across * (y + height / 2 - y1) - down * (x + width / 2 - x1);
  return 2 * Math.abs(aside) < Math.abs(across) * height + Math.abs(down) * width;
}
