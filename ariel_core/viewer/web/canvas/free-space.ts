import { type Bounds, encloses, overlap, padded, type Size } from "./geometry";

const ROW = 32; // pixels

/** The parts of the screen that are taken. They are filed by rows, so that few need comparing. */
export class FreeSpace {
  private readonly rows: Bounds[][];
  private readonly whole: Bounds;

  constructor([width, height]: Size) {
    this.whole = { x: 1, y: 1, width: width - 2, height: height - 2 };
    this.rows = Array.from({ length: Math.ceil(height / ROW) }, () => []);
  }

  /** Whether a label could stand here: wholly in sight, and on nothing else. */
  hasRoom(bounds: Bounds): boolean {
    return encloses(this.whole, bounds) && this.isClear(bounds);
  }

  isClear(bounds: Bounds): boolean {
    return this.rowsOf(bounds).every((row) => !row.some((taken) => overlap(taken, bounds)));
  }

  /** Take these bounds, with a margin across and up. */
  take(inner: Bounds, across = 0, up = 0): void {
    const bounds = padded(inner, across, up);
    for (const row of this.rowsOf(bounds)) row.push(bounds);
  }

  private rowsOf({ y, height }: Bounds): Bounds[][] {
    const row = (top: number) => Math.max(0, Math.floor(top / ROW));
    return this.rows.slice(row(y), row(y + height) + 1);
  }
}
