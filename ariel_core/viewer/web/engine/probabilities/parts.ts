// A bound on the total variation that holds however two models split their texts into tokens.
// `probabilities/parts.py` is the reference, and explains.

import { addTo } from "../collections";
import type { Language } from "../models/text-model";
import type { Part } from "../questions";
import type { LargestBoxes } from "./likeliest";

const HALF_A_CHARACTER = /(\\x[0-9a-f]{2}|\ufffd)+$/;

/** The whole texts that a search has met, and what is left of each prefix beside them. */
export function partsOf({ tree, vocabulary }: Language, search: LargestBoxes): Part[] {
  const boxes = new Map([...search.opened, ...search.slabs]);
  const [left, parts] = [new Map([...boxes].map(([key, { area }]) => [key, area])), [] as Part[]];
  for (const [key, { tokens, area }] of boxes) {
    if (tokens.length) addTo(left, String(tokens.slice(0, -1)), -area);
    const whole = search.texts.get(key);
    if (!whole || tokens.length === tree.maxLength) continue;
    addTo(left, key, -whole.area);
    parts.push({ text: vocabulary.decode(tokens), ends: true, area: whole.area });
  }
  for (const [key, { tokens }] of boxes) {
    const [text, area] = [vocabulary.decode(tokens), left.get(key) ?? 0];
    if (area > 0) parts.push({ text: text.replace(HALF_A_CHARACTER, ""), ends: false, area });
  }
  return parts;
}

/** A string with which texts begin. Each list has an area for either model. */
class Stem {
  whole = [0, 0]; // of this very text
  inside = [0, 0]; // of all that begins so
  longer = 0; // the best A(S) + B(not S) within the longer beginnings

  get best(): number {
    return Math.max(...this.inside, this.longer + Math.max(...this.whole));
  }
}

/** The least that the total variation can be, given each model's parts. */
export function leastDistance(sides: readonly Part[][]): number {
  const all = new Stem();
  const stems = new Map([["", all]]);
  for (const [side, parts] of sides.entries()) {
    for (const { text, ends, area } of parts) {
      const its = stems.get(text) ?? new Stem();
      its.inside[side] += area;
      if (ends) its.whole[side] += area;
      stems.set(text, its);
    }
  }
  for (const [text, inner] of [...stems].slice(1).sort(([a], [b]) => b.length - a.length)) {
    let outer: Stem | undefined;
    for (let length = text.length - 1; !outer; length--) outer = stems.get(text.slice(0, length));
    outer.longer += inner.best;
    outer.inside = outer.inside.map((area, side) => area + inner.inside[side]);
  }
  return Math.min(Math.max(all.best - 1, 0), 1);
}
