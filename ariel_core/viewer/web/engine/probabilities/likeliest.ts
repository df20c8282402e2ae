// The largest boxes, and the likeliest texts, as in `probabilities/likeliest.py`.

import type { Tokens, Work } from "../coding/prefixes";
import { addTo, sum } from "../collections";
import type { Language } from "../models/text-model";
import type { Ranking } from "../questions";
import { largest } from "../search/walk";
import { type Area, type Children, walkAreas } from "./areas";
import { beginningsOf, hasOneSpelling, keyOf, Spellings, textOf } from "./spellings";

const [SLABS, THINNEST] = [30, 1e-5]; // of each cut, so many slabs are noted, if they have this area
const FINER = 10; // each try at a proof lowers the floor so many times
const FINEST = 1e-3; // of that floor: how far the spellings of the likeliest texts are followed

interface Box {
  tokens: Tokens;
  area: number;
}

/** A search for the `count` largest texts or, if it `ranksPrefixes`, the largest boxes of any kind. */
export class LargestBoxes {
  readonly texts = new Map<string, Box>(); // finished or cut off, by their tokens
  readonly opened = new Map<string, Box>();
  readonly slabs = new Map<string, Box>(); // the largest boxes in each of those
  private readonly byText = new Map<string, number>();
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
    const visit = (box: Area<null>, shares: Float64Array): Children<null> => {
      const [isExplored, tokens] = [this.language.explored(box.tokens), [] as number[]];
      this.note({ tokens: box.tokens, area: box.low }, shares);
      for (let token = 0; token < shares.length; token++) {
        if (!shares[token]) continue;
        const area = box.low * shares[token];
        if (area && area >= this.floor && isExplored(token)) tokens.push(token);
      }
      return this.keep(tokens, breadth, (token) => box.low * shares[token]).map((t) => [t, null]);
    };
    this.largestClosed = 0;
    yield* walkAreas(this.language, null, visit, (children) => {
      this.raiseFloor(children.map(({ low }) => low));
      const level = children.filter(({ low }) => low >= this.floor);
      const room = Math.min(breadth, Math.ceil((mostSteps - this.steps) / 2));
      return this.keep(level, room, ({ low }) => low);
    });
    this.raiseFloor([]);
  }

  /** Return the largest few of some boxes, and note the others as closed. */
  private keep<T>(boxes: T[], count: number, area: (box: T) => number): T[] {
    const [kept, closed] = largest(boxes, count, area);
    for (const box of closed) this.largestClosed = Math.max(this.largestClosed, area(box));
    return kept;
  }

  /** Note a prefix as opened, and take its own text out of its shares. */
  private note({ tokens, area }: Box, shares: Float64Array): void {
    const [key, { tree }] = [String(tokens), this.language];
    this.steps++;
    this.opened.set(key, { tokens, area });
    if (area * shares[tree.end] && !this.texts.has(key)) {
      this.texts.set(key, { tokens, area: area * shares[tree.end] });
      addTo(this.byText, keyOf(textOf(this.language, tokens)), area * shares[tree.end]);
    }
    shares[tree.end] = 0;
    const slabs: Box[] = [];
    for (let token = 0; this.ranksPrefixes && token < shares.length; token++) {
      if (area * shares[token] <= THINNEST || this.language.isGap(token)) continue;
      slabs.push({ tokens: [...tokens, token], area: area * shares[token] });
    }
    for (const slab of slabs.sort((a, b) => b.area - a.area).slice(0, SLABS))
      this.slabs.set(String(slab.tokens), slab);
  }

  private raiseFloor(level: number[]): void {
    const opened = () => Array.from(this.opened.values(), ({ area }) => area);
    const prefixes = this.ranksPrefixes ? [...opened(), ...level] : [];
    const areas = Float64Array.from([...this.byText.values(), ...prefixes]);
    if (areas.length >= this.count) this.floor = areas.sort()[areas.length - this.count];
  }
}

/** A beam search finds good texts quickly, and a second search looks at all that could beat them. */
export function* likeliest(language: Language, count: number, steps: number): Work<Ranking> {
  if (language.hasGaps) {
    const spellings = new Spellings(language);
    const isProven = yield* prove(spellings, count, 0);
    return { texts: ranked(spellings).slice(0, count), isProven };
  }
  const [search, beam] = [new LargestBoxes(language, count), Math.floor(steps / 40)];
  const isNarrow = count > beam && beam > 100;
  yield* search.run(Math.max(Math.min(count, beam), 4), isNarrow ? Math.floor(steps / 4) : steps);
  let left = steps - search.steps;
  if (search.largestClosed > search.floor && left > 0) {
    yield* search.run(
      search.floor * left > 0.1 ? steps : Math.max(Math.floor(left / 10), 4),
      steps,
    );
  }
  left = steps - search.steps;
  const spellings = new Spellings(language, left);
  for (const { tokens, area } of search.texts.values()) {
    spellings.add(textOf(language, tokens), tokens, [area, area]);
  }
  let isProven = search.largestClosed <= search.floor;
  if (isProven && !hasOneSpelling(language)) {
    isProven = false;
    for (let [cost, floor] = [1, search.floor]; !isProven && spellings.steps + 2 * cost <= left; ) {
      const before = spellings.steps;
      floor /= FINER;
      isProven = yield* prove(spellings, count, floor);
      cost = spellings.steps - before;
    }
  }
  return { texts: ranked(spellings).slice(0, count), isProven };
}

const byTokens = (a: Tokens, b: Tokens): number =>
  a.map((token, i) => token - (b[i] ?? -1)).find(Boolean) ?? a.length - b.length;

function ranked(spellings: Spellings): Ranking["texts"] {
  const rows = [...spellings.texts.values()].map(({ boxes, ...text }) => {
    const [[tokens]] = [...boxes.values()].sort(([, a], [, b]) => b[0] - a[0] || b[1] - a[1]);
    const [low, high] = spellings.found(text);
    return { ...text, tokens: [...tokens], low, high };
  });
  return rows.sort((a, b) => b.low - a.low || byTokens(a.tokens, b.tokens));
}

/** Open all boxes above a floor, and tell whether the closed ones cannot change the order. */
function* prove(spellings: Spellings, count: number, floor: number): Work<boolean> {
  const [closed, isSingle] = [yield* spellings.survey(floor), hasOneSpelling(spellings.language)];
  const onTheWay = (letters: string) => sum(beginningsOf(letters).map((x) => closed.get(x) ?? 0));
  let rows = ranked(spellings);
  const last = rows[count - 1]?.low ?? 0;
  if ([...closed.keys()].some((letters) => onTheWay(letters) > last)) return false;
  const [more, rivals] = [new Map<string, number>(), new Map<string, string>()];
  for (const row of rows) {
    const letters = spellings.lettersOf(row.tokens);
    const gain = isSingle ? 0 : onTheWay(letters);
    more.set(keyOf(row), gain);
    if (row.high + gain >= last) rivals.set(keyOf(row), letters);
  }
  if (!isSingle) {
    for (const [key, gain] of yield* spellings.follow(rivals, floor * FINEST)) more.set(key, gain);
    rows = ranked(spellings);
  }
  let mostAfter = 0;
  for (const [i, row] of [...rows.entries()].reverse()) {
    if (i < count && row.low < mostAfter) return false;
    const gain = more.get(keyOf(row));
    mostAfter = Math.max(mostAfter, gain === undefined ? last : row.high + gain);
  }
  return true;
}
