// The largest boxes.

import type { Language } from "../language";
import type { Work } from "../prefixes";
import type { Ranking } from "../questions";
import { type Tokens, walk } from "./walk";

interface Box {
  tokens: Tokens;
  area: number;
}

const largestFirst = (a: Box, b: Box): number => b.area - a.area;

/** It keeps the `count` largest of the texts that it meets or, if it `ranksPrefixes`, of all boxes. */
export class Search {
  readonly texts = new Map<string, Box>(); // finished or cut off, by their tokens
  readonly opened = new Map<string, Box>();
  steps = 0;
  floor = 0;
  largestClosed = 0; // of the boxes that the latest run could not open

  constructor(
    private readonly language: Language,
    private readonly count: number,
    private readonly ranksPrefixes = false,
  ) {}

  /** Open at most `breadth` prefixes of each length, the largest ones. */
  *run(breadth: number, mostSteps: number): Work<void> {
    const { tree } = this.language;
    const open = (box: Box, shares: Float64Array, explored?: Tokens): Box[] => {
      const [key, children] = [String(box.tokens), [] as Box[]];
      this.steps++;
      this.opened.set(key, box);
      const tokens: number[] = [];
      for (let token = 0; token < shares.length; token++) {
        const area = box.area * shares[token];
        if (area && token === tree.end) this.texts.set(key, { tokens: box.tokens, area });
        else if (area && area >= this.floor) {
          if (explored && !explored.includes(token)) this.leaveClosed(area);
          else tokens.push(token);
        }
      }
      if (tokens.length > breadth) {
        tokens.sort((a, b) => shares[b] - shares[a]);
        this.leaveClosed(box.area * shares[tokens.splice(breadth)[0]]);
        tokens.sort((a, b) => a - b);
      }
      for (const t of tokens)
        children.push({ tokens: [...box.tokens, t], area: box.area * shares[t] });
      return children;
    };
    const choose = (children: Box[]): Box[] => {
      this.raiseFloor(children);
      const level = children.filter(({ area }) => area >= this.floor);
      const room = Math.min(breadth, Math.ceil((mostSteps - this.steps) / 2));
      const ranked = level.toSorted(largestFirst);
      this.leaveClosed(ranked[room]?.area ?? 0);
      const kept = new Set(ranked.slice(0, room));
      return level.filter((box) => kept.has(box));
    };
    this.largestClosed = 0;
    yield* walk<Box>(tree, { tokens: [], area: 1 }, open, choose);
    this.raiseFloor([]);
  }

  private leaveClosed(area: number): void {
    this.largestClosed = Math.max(this.largestClosed, area);
  }

  private raiseFloor(level: Box[]): void {
    const prefixes = this.ranksPrefixes ? [...this.opened.values(), ...level] : [];
    const areas = Float64Array.from([...this.texts.values(), ...prefixes], ({ area }) => area);
    if (areas.length >= this.count) this.floor = areas.sort()[areas.length - this.count];
  }
}

/** A beam search finds good texts quickly, and a second search looks at all that could beat them. */
export function* likeliest(language: Language, count: number, steps: number): Work<Ranking> {
  const search = new Search(language, count);
  if (language.about.recording) yield* search.run(Infinity, Infinity);
  else {
    yield* search.run(Math.max(Math.min(count, Math.floor(steps / 40)), 4), steps);
    if (search.largestClosed > search.floor && search.steps < steps)
      yield* search.run(steps, steps);
  }
  const byTokens = ({ tokens: a }: Box, { tokens: b }: Box) =>
    a.map((token, i) => token - (b[i] ?? -1)).find(Boolean) ?? a.length - b.length;
  const ranked = [...search.texts.values()].sort((a, b) => largestFirst(a, b) || byTokens(a, b));
  const texts = ranked.slice(0, count).map(({ tokens, area }) => {
    const { text, ending } = language.named(tokens);
    return { text, ends: !ending, tokens: [...tokens], probability: area };
  });
  return { texts, isProven: search.largestClosed <= search.floor };
}
