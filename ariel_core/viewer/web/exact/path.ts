import { type Box, holds, type Point } from "./box";
import { Fraction, max, min, ONE, ZERO } from "./fraction";

type Times = [start: Fraction, stop: Fraction];

/** Straight legs between corners, walked from time 0 to time 1. Each takes its share of `lengths`. */
export class Path {
  private readonly times: Fraction[] = [ZERO];

  constructor(
    readonly corners: readonly Point[],
    readonly lengths: readonly number[] = [1],
  ) {
    const total = lengths.reduce((sum, length) => sum + length);
    let done = 0;
    for (const length of lengths) {
      done += length;
      this.times.push(new Fraction(done, total));
    }
  }

  at(t: Fraction): Point {
    const leg = this.legAt(t);
    const [begin, end] = this.times.slice(leg);
    const share = t.minus(begin).over(end.minus(begin));
    return this.corners[leg].map((a, axis) => {
      const b = this.corners[leg + 1][axis];
      return a.equals(b) ? a : a.plus(share.times(b.minus(a)));
    });
  }

  /** When the visit to a box, which holds the point at t, begins and ends. It may span corners. */
  stay(box: Box, t: Fraction): Times {
    let first = this.legAt(t);
    let last = first;
    let [start, stop] = this.clip(first, box);
    while (first > 0 && start.equals(this.times[first])) {
      const [enter, leave] = this.clip(--first, box);
      if (!(enter.isBelow(leave) && leave.equals(start))) break;
      start = enter;
    }
    while (last + 1 < this.lengths.length && stop.equals(this.times[last + 1])) {
      const [enter, leave] = this.clip(++last, box);
      if (!(enter.isBelow(leave) && enter.equals(stop))) break;
      stop = leave;
    }
    return [start, stop];
  }

  private legAt(t: Fraction): number {
    return Math.min(
      this.times.findLastIndex((time) => !t.isBelow(time)),
      this.lengths.length - 1,
    );
  }

  /** The times between which one leg is inside a box; not in order if it never is. */
  private clip(leg: number, box: Box): Times {
    let [enter, leave] = [ZERO, ONE];
    for (const [axis, side] of box.entries()) {
      const [a, b] = [this.corners[leg][axis], this.corners[leg + 1][axis]];
      if (!a.equals(b)) {
        const [near, far] = [side.low, side.high].map((x) => x.minus(a).over(b.minus(a)));
        [enter, leave] = [max(enter, min(near, far)), min(leave, max(near, far))];
      } else if (!holds(side, a)) return [ONE, ZERO];
    }
    const [begin, end] = this.times.slice(leg);
    return [begin.plus(enter.times(end.minus(begin))), begin.plus(leave.times(end.minus(begin)))];
  }
}
