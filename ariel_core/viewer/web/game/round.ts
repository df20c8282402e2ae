// One game of "find the hidden sentence". `engine/game.py` gives the same clues and outlines.

import type { Ask, ModelSpec } from "../engine/questions";
import { type Box, cutCube, type Point, type Slab, slabsOf } from "../exact/box";
import { decimalText } from "../exact/decimals";

export const MOST_CLICKS = 300;

export interface Guess {
  point: Point;
  text: string;
  slabs: Slab[];
  matched: number; // how many of its first tokens are the hidden sentence's
  way: "left" | "right" | "down" | "up" | null; // to the hidden sentence; null if this is it
}

export class Round {
  readonly guesses: Guess[] = [];
  isGivenUp = false;

  constructor(
    readonly model: ModelSpec,
    readonly number: number,
    readonly secret: readonly Slab[],
  ) {}

  get isWon(): boolean {
    return this.guesses.at(-1)?.way === null;
  }

  get isOver(): boolean {
    return this.isWon || this.isGivenUp;
  }

  get matched(): number {
    return Math.max(0, ...this.guesses.map(({ matched }) => matched));
  }

  /** Add a guess with its clue. A sentence that has been clicked before is not counted again. */
  async guess(ask: Ask, point: Point): Promise<void> {
    const reading = await ask(this.model, { kind: "read", point: point.map(decimalText) });
    const [{ text }, slabs] = [reading, slabsOf(reading)];
    const isRepeat = this.guesses.some((guess) => String(guess.slabs) === String(slabs));
    if (this.isOver || isRepeat || this.guesses.length === MOST_CLICKS) return;
    this.guesses.push({ point, text, slabs, ...this.clue(slabs) });
  }

  /** The slabs of the least box that the clues leave: whole ones, and then a run of several. */
  get known(): readonly Slab[] {
    if (this.isOver) return this.secret;
    const { matched } = this;
    const [token, , , total] = this.secret[matched];
    let [low, high] = [0, total];
    for (const guess of this.guesses.filter((each) => each.matched === matched)) {
      const [other, start, weight] = guess.slabs[matched];
      if (other < token) low = Math.max(low, start + weight);
      else high = Math.min(high, start);
    }
    return [...this.secret.slice(0, matched), [token, low, high - low, total]];
  }

  get outline(): Box {
    return cutCube(this.known, 2);
  }

  /** The clue for a guess. Slabs lie in their tokens' order, and cuts run across and up in turn. */
  private clue(slabs: Slab[]): Pick<Guess, "matched" | "way"> {
    const matched = this.secret.findIndex(([token], i) => token !== slabs[i][0]);
    if (matched < 0) return { matched: slabs.length - 1, way: null };
    const [lower, higher] = matched % 2 ? (["down", "up"] as const) : (["left", "right"] as const);
    return { matched, way: this.secret[matched][0] > slabs[matched][0] ? higher : lower };
  }
}
