// A bound on the total variation that holds however two models split their texts into tokens.

import type { Language } from "../language";
import type { Part } from "../questions";
import type { Search } from "./likeliest";
import { addTo } from "./spellings";

const HALF_A_CHARACTER = /(\\x[0-9a-f]{2}|\ufffd)+$/;

/** The whole texts that a search has met, and what is left of each prefix beside them. */
export function partsOf({ tree, vocabulary }: Language, search: Search): Part[] {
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

/** Each list has an area for either model. */
class Beginning {
  whole = [0, 0]; // of this very text
  inside = [0, 0]; // of all that begins so
  longer = 0; // the best A(S) + B(not S) within the longer beginnings

  get best(): number {
    return Math.max(...this.inside, this.longer + Math.max(...this.whole));
  }
}

export function leastDistance(sides: readonly Part[][]): number {
  const all = new Beginning();
  const beginnings = new Map([["", all]]);
  for (const [side, parts] of sides.entries()) {
    for (const { text, ends, area } of parts) {
      const its = beginnings.get(text) ?? new Beginning();
      its.inside[side] += area;
      if (ends) its.whole[side] += area;
      beginnings.set(text, its);
    }
  }
  for (const [text, inner] of [...beginnings].slice(1).sort(([a], [b]) => b.length - a.length)) {
    let outer: Beginning | undefined;
    for (let length = text.length - 1; !outer; length--)
      outer = beginnings.get(text.slice(0, length));
    outer.longer += inner.best;
    outer.inside = outer.inside.map((area, side) => area + inner.inside[side]);
  }
  return Math.min(Math.max(all.best - 1, 0), 1);
}
