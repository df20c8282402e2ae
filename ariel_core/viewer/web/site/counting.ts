// Counts or an n-gram model from pasted lines, with the borders that `training/own_text.py` would give it.

import type { Package } from "../engine/browser-file";
import { normalFormOf, versionFor } from "../engine/text/as-written";
import type { NormalForm } from "../engine/text/normal-form";
import { grouped } from "../text/format";
import { Refusal } from "../text/refusal";
import type { Method } from "./own-models";

const MOST_CHARACTERS = 1_000_000;
const MOST_WORDS = 50_000;
const TIERS = [0, 150, 1000, Infinity]; // of words by frequency; each is in alphabetical order

/** Compare texts by code points, as Python does. JavaScript's UTF-16 order differs for emoji. */
function byCodePoints(a: string, b: string): number {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}

/** Make a model of pasted lines. `blank` brings all that does not depend on them. */
export function counted(pasted: string, blank: Package, { order, keepsCase }: Method): Package {
  const [{ card, tensors }, text] = [blank, pasted.replace(/^\ufeff/, "")];
  const version = keepsCase ? versionFor(text, card.characters) : card.characters.version;
  const characters = { ...card.characters, version };
  const form = normalFormOf(characters);
  const sentences = new Map<string, { words: string[]; count: number }>();
  const uses = new Map<string, number>();
  for (const words of sentencesOf(text, form, card.maxLength)) {
    const joined = form.join(words);
    sentences.set(joined, { words, count: (sentences.get(joined)?.count ?? 0) + 1 });
    for (const word of words) uses.set(word, (uses.get(word) ?? 0) + 1);
  }
  if (uses.size > MOST_WORDS) {
    throw new Refusal(`The text has over ${grouped(MOST_WORDS)} different words. Paste less.`);
  }
  const ranked = [...uses].sort(([a, m], [b, n]) => n - m || byCodePoints(a, b)).map(([w]) => w);
  const tiers = TIERS.slice(1).map((stop, i) => ranked.slice(TIERS[i], stop).sort(byCodePoints));
  const labels = [card.labels[0], ...tiers.flat()];
  const tokens = new Map(labels.map((word, token) => [word, token]));
  const [[example]] = [...sentences].sort(([, a], [, b]) => b.count - a.count);
  return {
    tensors,
    card: {
      ...card,
      labels,
      characters,
      order,
      about: { ...card.about, example, size: labels.length, isCounted: !order },
      counts: [...sentences.values()].map(({ words, count }) => [
        words.map((word) => tokens.get(word) ?? 0),
        count,
      ]),
    },
  };
}

function sentencesOf(text: string, form: NormalForm, longest: number): string[][] {
  if (text.length > MOST_CHARACTERS) {
    const limit = `over ${grouped(MOST_CHARACTERS)} characters`;
    throw new Refusal(`The text has ${limit}. Paste less, or use the app.`);
  }
  const lines = text.split(/\r\n?|\n/);
  const sentences = lines.map((line) => form.split(line));
  const long = sentences.findIndex((words) => words.length > longest);
  if (long >= 0) {
    const cause = `Line ${long + 1} has over ${longest} words and marks.`;
    throw new Refusal(`${cause} Put each sentence on a line of its own.`);
  }
  const filled = sentences.filter((words) => words.length);
  if (!filled.length) throw new Refusal("There is no sentence yet. Paste one on each line.");
  if (lines.filter((line) => line.trim().includes("\t")).length > filled.length / 2) {
    throw new Refusal("This looks like a table. Paste only the column that holds the sentences.");
  }
  return filled;
}
