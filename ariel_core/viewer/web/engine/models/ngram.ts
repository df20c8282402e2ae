// The n-gram model of `models/kinds/ngram.py`, with the same whole numbers.

import { END, type State } from "../coding/prefixes";
import { appendTo } from "../collections";
import type { Counts } from "./counts";

export const MAX_ORDER = 5;
const TOTAL = 2 ** 44; // the weight that a cut shares out

/** All the sentences end to end, each with its end marker, and how often each token counts. */
interface Text {
  tokens: number[];
  times: number[];
}

/** Some words in a row. Its longer contexts are found only when they are first needed. */
class Context {
  readonly counts = new Map<number, number>(); // of the tokens that follow it
  total = 0;
  private longer?: Map<number, Context | number[]>; // by their first word; at first, only places

  /** `places` are those of the tokens that follow it in the text. */
  constructor(
    private readonly text: Text,
    private readonly places: readonly number[],
    private readonly length: number,
    private readonly isPadded: boolean, // it reaches back beyond the start of its sentence
  ) {
    for (const place of places) {
      const [token, times] = [text.tokens[place], text.times[place]];
      this.counts.set(token, (this.counts.get(token) ?? 0) + times);
      this.total += times;
    }
  }

  /** This context with one more token before it, if that occurs in the text. */
  after(token: number): Context | undefined {
    this.longer ??= this.grouped();
    const found = this.longer.get(token);
    if (!Array.isArray(found)) return found;
    const context = new Context(this.text, found, this.length + 1, token === END);
    this.longer.set(token, context);
    return context;
  }

  private grouped(): Map<number, number[]> {
    const groups = new Map<number, number[]>();
    for (const place of this.places) {
      const token = this.isPadded ? END : (this.text.tokens[place - this.length - 1] ?? END);
      appendTo(groups, token, place);
    }
    return groups;
  }
}

/** A model's prompts and reshapings share its contexts. */
const emptyContexts = new WeakMap<Counts, Context>();

function emptyContext(counts: Counts): Context {
  const known = emptyContexts.get(counts);
  if (known) return known;
  const tokens = counts.flatMap(([sentence]) => [...sentence, END]);
  const times = counts.flatMap(([sentence, count]) => Array(sentence.length + 1).fill(count));
  const context = new Context({ tokens, times }, [...tokens.keys()], 0, false);
  emptyContexts.set(counts, context);
  return context;
}

/** The state before the first word. */
export function startNGram(counts: Counts, order: number, size: number): State {
  const empty = emptyContext(counts);
  const frequencies = Float64Array.from({ length: size }, (_, t) => empty.counts.get(t) ?? 0);

  /** `history` is the last n − 1 tokens, the latest first. */
  function stateAfter(history: readonly number[]): State {
    const longestFirst: Context[] = [];
    for (const token of history) {
      const longer = (longestFirst[0] ?? empty).after(token);
      if (!longer) break;
      longestFirst.unshift(longer);
    }
    const units: number[] = []; // the weight of one count in each of those
    let left = TOTAL;
    for (const { total, counts: following } of longestFirst) {
      units.push(Math.max(Math.floor(left / (total + following.size)), 1));
      left = units[units.length - 1] * following.size;
    }
    const lastUnit = Math.max(Math.floor(left / empty.total), 1);
    return {
      bytes: 100 * order,
      next: (token) => stateAfter([token, ...history].slice(0, -1)),
      weigh(weights) {
        for (let token = 0; token < size; token++) weights[token] = lastUnit * frequencies[token];
        for (const [i, context] of longestFirst.entries()) {
          context.counts.forEach((count, token) => {
            weights[token] += units[i] * count;
          });
        }
      },
    };
  }

  return stateAfter(Array(order - 1).fill(END));
}
