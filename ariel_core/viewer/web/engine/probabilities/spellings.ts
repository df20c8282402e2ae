// A text's probability is that of all its spellings in tokens, as in `probabilities/spellings.py`.
// A text's *letters* are its bytes without any spaces, held as a string with a character for each.

import type { Tokens, Work } from "../coding/prefixes";
import { addTo, appendTo, sum } from "../collections";
import type { Language } from "../models/text-model";
import type { Beginning, Interval } from "../questions";
import { type Area, type Children, walkAreas } from "./areas";

export const keyOf = ({ text, ends }: Beginning): string => (ends ? "1" : "0") + text;

export function textOf(language: Language, tokens: Tokens): Beginning {
  return { text: language.vocabulary.decode(tokens), ends: !language.ending(tokens) };
}

/** Whether each text has just one box. */
export const hasOneSpelling = ({ about, vocabulary }: Language): boolean =>
  about.isCounted || !(about.unit === "token" || vocabulary.card.isSpelled);

/** The beginnings of some letters, the shortest first, from none of them to all. */
export const beginningsOf = (letters: string): string[] =>
  Array.from({ length: letters.length + 1 }, (_, length) => letters.slice(0, length));

type Box = Area<string[]>; // with the keys of the texts that it may spell
type OfToken<T> = (token: number) => T;
type Visit = (
  box: Box,
  closedArea: OfToken<number>,
  isOpen: OfToken<boolean>,
) => Children<string[]>;

/** Collects the boxes of whole texts, and bounds what the closed boxes could add to them. */
export class Spellings {
  steps = 0;
  readonly texts = new Map<string, Beginning & { boxes: Map<string, [Tokens, Interval]> }>();
  private readonly letters: string[];
  private readonly tokensOf = new Map<string, number[]>(); // by their letters, of which a gap has none
  private groups?: { numbers: Map<string, number>; ofToken: number[]; beginnings: number[][] };

  constructor(
    readonly language: Language,
    private readonly mostSteps = Infinity,
  ) {
    const { vocabulary } = language;
    this.letters = vocabulary.labels.map((_, t) => vocabulary.piece(t).replaceAll(" ", ""));
    for (const [token, letters] of this.letters.entries()) appendTo(this.tokensOf, letters, token);
  }

  lettersOf(tokens: Tokens): string {
    return tokens.map((token) => this.letters[token]).join("");
  }

  add(text: Beginning, tokens: Tokens, area: Interval): void {
    const known = this.texts.get(keyOf(text)) ?? { ...text, boxes: new Map() };
    known.boxes.set(String(tokens), [tokens, area]);
    this.texts.set(keyOf(text), known);
  }

  /** The bounds on the area of all the boxes of a text that have been met. */
  found(text: Beginning): Interval {
    const boxes = [...(this.texts.get(keyOf(text))?.boxes.values() ?? [])];
    return [sum(boxes.map(([, [low]]) => low)), sum(boxes.map(([, [, high]]) => high))];
  }

  /**
   * Open each box above a floor that may spell one of some texts, whose letters are given by their
   * keys. Returns for each the area of such boxes that stay closed.
   */
  *follow(texts: Map<string, string>, floor: number): Work<Map<string, number>> {
    const closed = new Map([...texts.keys()].map((key) => [key, 0]));
    const longest = this.letters.reduce((most, { length }) => Math.max(most, length), 0);
    const tooMany = yield* this.walk([...texts.keys()], floor, (box, closedArea, isOpen) => {
      const [start, byLetters] = [this.lettersOf(box.tokens).length, new Map<string, string[]>()];
      for (const key of box.state) {
        for (const letters of beginningsOf(texts.get(key)?.slice(start, start + longest) ?? "")) {
          if (this.tokensOf.has(letters)) appendTo(byLetters, letters, key);
        }
      }
      const children: Children<string[]> = [];
      for (const [letters, wanted] of byLetters) {
        const tokens = this.tokensOf.get(letters) ?? [];
        const area = sum(tokens.map(closedArea));
        for (const key of wanted) addTo(closed, key, area);
        for (const token of tokens.filter(isOpen)) children.push([token, wanted]);
      }
      return children.sort(([a], [b]) => a - b);
    });
    for (const { state, high } of tooMany) for (const key of state) addTo(closed, key, high);
    return closed;
  }

  /**
   * Open every box above a floor. The closed boxes can add to a text at most the sum of the amounts
   * whose letters begin it.
   */
  *survey(floor: number): Work<Map<string, number>> {
    const [closed, isSingle] = [new Map([["", 0]]), hasOneSpelling(this.language)];
    const tooMany = yield* this.walk([], floor, (box, closedArea, isOpen) => {
      const [areas, open] = [new Float64Array(this.letters.length), [] as number[]];
      for (let token = 0; token < areas.length; token++) {
        if (isOpen(token)) open.push(token);
        else areas[token] = closedArea(token);
      }
      if (isSingle) {
        const largest = areas.reduce((a, b) => Math.max(a, b)); // a text lies in one box at most
        closed.set("", Math.max(closed.get("") ?? 0, largest));
      } else {
        const before = this.lettersOf(box.tokens);
        for (const [more, amount] of this.amounts(areas, open))
          addTo(closed, before + more, amount);
      }
      return open.map((token) => [token, []]);
    });
    for (const { tokens, high } of tooMany) addTo(closed, this.lettersOf(tokens), high);
    return closed;
  }

  /**
   * Note each opened box's own text, and return any level that was too large to open. `visit` is
   * given the most that each closed slab's area can be, and which tokens may be opened.
   */
  private *walk(wanted: string[], floor: number, visit: Visit): Work<Box[]> {
    const [{ language }, { end }] = [this, this.language.tree];
    let tooMany: Box[] = [];
    const note = (box: Box, lows: Float64Array, highs: Float64Array) => {
      this.steps++;
      const own = [box.low * lows[end], box.high * highs[end]] as const;
      if (own[1]) this.add(textOf(language, box.tokens), box.tokens, own);
      const isExplored = language.explored(box.tokens);
      const isOpen = (t: number) => t !== end && box.high * highs[t] > floor && isExplored(t);
      return visit(box, (t) => (t === end || isOpen(t) ? 0 : box.high * highs[t]), isOpen);
    };
    yield* walkAreas(language, wanted, note, (level) => {
      if (this.steps + level.length <= this.mostSteps) return level;
      tooMany = level;
      return [];
    });
    return tooMany;
  }

  /** One cut's amounts for `survey`: the most that its closed slabs can add to a text. */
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
