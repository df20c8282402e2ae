// A text's probability is that of all its spellings in tokens. Tokens and texts are compared by
// their letters: their bytes without any spaces, held as a string with a character for each.

import type { Language } from "../language";
import type { Work } from "../prefixes";
import type { Beginning } from "../questions";
import { type Cut, type Interval, sum, type Tokens, walk } from "./walk";

export const keyOf = ({ text, ends }: Beginning): string => `${Number(ends)}${text}`;

export function textOf(language: Language, tokens: Tokens): Beginning {
  const { text, ending } = language.named(tokens);
  return { text, ends: !ending };
}

export const hasOneSpelling = ({ about, vocabulary }: Language): boolean =>
  about.isCounted || !(about.unit === "token" || vocabulary.card.isSpelled);

export const addTo = <Key>(sums: Map<Key, number>, key: Key, amount: number): unknown =>
  sums.set(key, (sums.get(key) ?? 0) + amount);

/** The beginnings of some letters, the shortest first, from none of them to all. */
export const beginningsOf = (letters: string): string[] =>
  Array.from({ length: letters.length + 1 }, (_, length) => letters.slice(0, length));

export interface Spelling {
  tokens: Tokens;
  low: number; // the bounds on its area
  high: number;
}

interface Node extends Spelling {
  letters: string;
  wanted: string[]; // the keys of the texts that it may spell
}

/** It collects the boxes of whole texts, and bounds what the closed boxes could add to them. */
export class Spellings {
  steps = 0;
  readonly texts = new Map<string, Beginning & { boxes: Map<string, Spelling> }>();
  private readonly letters: string[];
  private readonly tokensOf = new Map<string, number[]>(); // a recording's gaps have no letters
  private groups?: { numbers: Map<string, number>; ofToken: number[]; beginnings: number[][] };

  constructor(
    private readonly language: Language,
    private readonly mostSteps = Infinity,
  ) {
    const { vocabulary } = language;
    this.letters = vocabulary.labels.map((_, t) => vocabulary.addedBy(t).replaceAll(" ", ""));
    for (const [token, letters] of this.letters.entries()) {
      if (!this.tokensOf.get(letters)?.push(token)) this.tokensOf.set(letters, [token]);
    }
  }

  lettersOf(tokens: Tokens): string {
    return tokens.map((token) => this.letters[token]).join("");
  }

  add(text: Beginning, box: Spelling): void {
    const known = this.texts.get(keyOf(text)) ?? { ...text, boxes: new Map() };
    known.boxes.set(String(box.tokens), box);
    this.texts.set(keyOf(text), known);
  }

  /** The bounds on the area of all the boxes of a text that have been met. */
  found(text: Beginning): Interval {
    const boxes = [...(this.texts.get(keyOf(text))?.boxes.values() ?? [])];
    return [sum(boxes.map(({ low }) => low)), sum(boxes.map(({ high }) => high))];
  }

  /**
   * Open each box above a floor that may spell one of some texts, whose letters are given by their
   * keys. Returns for each the area of such boxes that stay closed.
   */
  *follow(texts: Map<string, string>, floor: number): Work<Map<string, number>> {
    const closed = new Map([...texts.keys()].map((key) => [key, 0]));
    const longest = this.letters.reduce((most, { length }) => Math.max(most, length), 0);
    const leaveClosed = ({ wanted, high }: Pick<Node, "wanted" | "high">) => {
      for (const key of wanted) addTo(closed, key, high);
    };
    const open = (node: Node, cut: Cut): Node[] => {
      const { areaOf, isOpen } = this.opened(node, cut, floor);
      const [start, byLetters] = [node.letters.length, new Map<string, string[]>()];
      for (const key of node.wanted) {
        for (const letters of beginningsOf(texts.get(key)?.slice(start, start + longest) ?? "")) {
          if (!this.tokensOf.has(letters)) continue;
          if (!byLetters.get(letters)?.push(key)) byLetters.set(letters, [key]);
        }
      }
      const children = [...byLetters].flatMap(([letters, wanted]) => {
        const tokens = this.tokensOf.get(letters) ?? [];
        leaveClosed({ wanted, high: sum(tokens.filter((t) => !isOpen(t)).map(areaOf)) });
        return tokens.filter(isOpen).map((token) => ({ token, wanted }));
      });
      children.sort((a, b) => a.token - b.token);
      return children.map(({ token, wanted }) => ({ ...this.child(node, token, cut), wanted }));
    };
    yield* this.walk([...texts.keys()], open, leaveClosed);
    return closed;
  }

  /**
   * Open every box above a floor. The closed boxes can add to a text at most the sum of the amounts
   * whose letters begin it.
   */
  *survey(floor: number): Work<Map<string, number>> {
    const [closed, isSingle] = [new Map([["", 0]]), hasOneSpelling(this.language)];
    const leaveClosed = ({ letters, high }: Node) =>
      isSingle ? closed.set("", Math.max(closed.get("") ?? 0, high)) : addTo(closed, letters, high);
    const open = (node: Node, cut: Cut): Node[] => {
      const { areaOf, isOpen } = this.opened(node, cut, floor);
      const [rest, tokens] = [new Float64Array(cut.highs.length), [] as number[]];
      for (let token = 0; token < rest.length; token++) {
        if (isOpen(token)) tokens.push(token);
        else rest[token] = areaOf(token);
      }
      if (isSingle) leaveClosed({ ...node, high: rest.reduce((a, b) => Math.max(a, b)) });
      for (const [letters, amount] of isSingle ? [] : this.amounts(rest, tokens)) {
        addTo(closed, node.letters + letters, amount);
      }
      return tokens.map((token) => this.child(node, token, cut));
    };
    yield* this.walk([], open, leaveClosed);
    return closed;
  }

  /** A level is opened whole, or not at all if the steps would not do. */
  private walk(
    wanted: string[],
    open: (node: Node, cut: Cut) => Node[],
    leaveClosed: (node: Node) => unknown,
  ): Work<void> {
    const root = { tokens: [], low: 1, high: 1, letters: "", wanted };
    return walk<Node>(this.language, root, open, (level) => {
      if (this.steps + level.length <= this.mostSteps) return level;
      for (const node of level) leaveClosed(node);
      return [];
    });
  }

  /** Note a prefix's own text. Returns the most of each other slab, and which to open. */
  private opened({ tokens, low, high }: Node, { lows, highs, explored }: Cut, floor: number) {
    const { end } = this.language.tree;
    this.steps++;
    const box = { tokens, low: low * lows[end], high: high * highs[end] };
    if (box.high) this.add(textOf(this.language, tokens), box);
    const areaOf = (token: number) => (token === end ? 0 : high * highs[token]);
    const isOpen = (token: number) => areaOf(token) > floor && (explored?.includes(token) ?? true);
    return { areaOf, isOpen };
  }

  private child(node: Node, token: number, { lows, highs }: Cut): Node {
    const [low, high] = [node.low * lows[token], node.high * highs[token]];
    const letters = node.letters + this.letters[token];
    return { tokens: [...node.tokens, token], low, high, letters, wanted: [] };
  }

  /** The most of one cut's closed slabs that a text can lie in, as `survey` gives it. */
  private amounts(closed: Float64Array, opened: number[]): [string, number][] {
    this.groups ??= this.grouped();
    const { numbers, ofToken, beginnings } = this.groups;
    const [own, most] = [new Float64Array(numbers.size), new Float64Array(numbers.size)];
    for (let token = 0; token < closed.length; token++) own[ofToken[token]] += closed[token];
    let ofAll = 0;
    for (const shorter of beginnings) {
      let chain = 0;
      for (const number of shorter) chain += own[number];
      for (const number of shorter) most[number] = Math.max(most[number], chain);
      ofAll = Math.max(ofAll, chain);
    }
    const [known, amounts] = [new Map([["", ofAll]]), [["", ofAll]] as [string, number][]];
    for (const letters of new Set(opened.map((token) => this.letters[token]).sort())) {
      if (!letters) continue;
      const before = beginningsOf(letters).findLast((each) => known.has(each)) ?? "";
      known.set(letters, most[numbers.get(letters) ?? 0]);
      amounts.push([letters, (known.get(letters) ?? 0) - (known.get(before) ?? 0)]);
    }
    return amounts;
  }

  /** A number for each token's letters, and for each number those of the letters that begin them. */
  private grouped() {
    const numbers = new Map([...this.tokensOf.keys()].map((letters, number) => [letters, number]));
    const beginnings = [...numbers.keys()].map((letters) =>
      beginningsOf(letters)
        .flatMap((each) => numbers.get(each) ?? [])
        .sort((a, b) => a - b),
    );
    return { numbers, ofToken: this.letters.map((each) => numbers.get(each) ?? 0), beginnings };
  }
}
