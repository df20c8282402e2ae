// What one model says of texts and prefixes that may have come from another.

import type { Language } from "../language";
import type { Work } from "../prefixes";
import type { Beginning } from "../questions";
import { isGap } from "../recording";
import { asBytes } from "../vocabulary";
import { hasOneSpelling, keyOf, Spellings } from "./spellings";
import { type Cut, type Interval, type Tokens, walk } from "./walk";

const FLOOR = 1e-4; // a live model's other spellings of a text are followed in boxes above this area

interface Node {
  tokens: Tokens;
  low: number; // the bounds on its area
  high: number;
  wanted: number[]; // the texts that lie inside, by number
  widestGap: number; // on the way here, since a longer subword may have led into it
}

/** The bounds on each probability: of all a whole text's spellings, or of a prefix's usual tokens. */
export function* oddsOf(language: Language, texts: readonly Beginning[]): Work<Interval[]> {
  const usual = texts.map(({ text }) => language.vocabulary.exactly(text));
  const [odds, wholes] = [yield* ofPaths(language, texts, usual), texts.filter(({ ends }) => ends)];
  if (hasOneSpelling(language) || !wholes.length) return odds;
  const [spellings, { recording }] = [new Spellings(language), language.about];
  const letters = wholes.map(
    (each) => [keyOf(each), asBytes(each.text).replaceAll(" ", "")] as const,
  );
  const closed = yield* spellings.follow(new Map(letters), recording ? 0 : FLOOR);
  return texts.map((text, i) => {
    if (!text.ends) return odds[i];
    if (odds[i][0])
      spellings.add(text, { tokens: usual[i] ?? [], low: odds[i][0], high: odds[i][1] });
    const [low, high] = spellings.found(text);
    const unknown = Math.max(odds[i][1], recording ? high + (closed.get(keyOf(text)) ?? 0) : 0);
    return low ? [low, high] : [0, Math.min(unknown, 1)];
  });
}

/** The bounds on the box of each text's usual tokens. */
function* ofPaths(
  language: Language,
  texts: readonly Beginning[],
  usual: (number[] | null)[],
): Work<Interval[]> {
  const { tree } = language;
  const paths = usual.map((tokens, i) =>
    tokens && texts[i].ends ? [...tokens, tree.end] : tokens,
  );
  const odds = paths.map((path): Interval => (path?.length === 0 ? [1, 1] : [0, 0]));

  function open(node: Node, { lows, highs, explored }: Cut): Node[] {
    const [{ length }, inside] = [node.tokens, new Map<number, Node>()];
    const widest = (most: number, share: number, t: number) =>
      isGap(t) ? Math.max(most, share) : most;
    const gap = explored ? Math.max(node.widestGap, node.high * highs.reduce(widest, 0)) : 0;
    const widestGap = language.about.unit === "token" ? gap : 0;
    for (const number of node.wanted) {
      const path = paths[number] ?? [];
      const token = path[length];
      const [low, high] = [node.low * lows[token], node.high * highs[token]];
      if (length === tree.maxLength) odds[number] = [0, node.high];
      else if (explored && (isGap(token) || !high)) odds[number] = [0, gap];
      else if (length + 1 === path.length) odds[number] = [low, high];
      else if (explored && !explored.includes(token)) odds[number] = [0, Math.max(high, widestGap)];
      else if (high) {
        const tokens = [...node.tokens, token];
        const child = inside.get(token) ?? { tokens, low, high, wanted: [], widestGap };
        child.wanted.push(number);
        inside.set(token, child);
      }
    }
    return [...inside.values()];
  }

  const wanted = [...paths.keys()].filter((number) => paths[number]?.length);
  yield* walk<Node>(language, { tokens: [], low: 1, high: 1, wanted, widestGap: 0 }, open);
  return odds;
}
