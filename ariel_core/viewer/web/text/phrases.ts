// A list of words or phrases as it is typed in one field.

import { Refusal } from "./refusal";

export const MOST_PHRASES = 12; // each needs a colour

const QUOTED = /\s*["“]([^"”]+)["”]\s*(?=[,，、]|$)/;
const THOUSANDS = /(?<![\d.])\d{1,3}(?:,\d{3})+(?!\d)/;
const PHRASE = new RegExp(`${QUOTED.source}|(?:${THOUSANDS.source}|[^,，、])+`, "g");

/**
 * Split a text at its commas, except those in a number such as 1,000 or between double quotes.
 * "1 to 10", without quotes, stands for each of those numbers.
 */
export function phrasesIn(text: string): string[] {
  const phrases = [...text.matchAll(PHRASE)].flatMap(([typed, quoted = typed]) => {
    const [, first, last] = (/^(\d{1,2}) to (\d{1,2})$/.exec(typed.trim()) ?? []).map(Number);
    if (first < last) return Array.from({ length: last - first + 1 }, (_, i) => `${first + i}`);
    return quoted.trim();
  });
  return [...new Set(phrases.filter(Boolean))];
}

export function checkPhrases(phrases: string[]): string[] {
  if (phrases.length <= MOST_PHRASES) return phrases;
  throw new Refusal(`The map has colours for ${MOST_PHRASES} alternatives. Leave some out.`);
}

/** Write phrases so that `phrasesIn` gives them back. */
export const asTyped = (phrases: readonly string[]): string =>
  phrases.map((phrase) => (phrasesIn(phrase)[0] === phrase ? phrase : `"${phrase}"`)).join(", ");
