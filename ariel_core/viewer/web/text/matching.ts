// What two sequences have in common, by the Ratcliff–Obershelp method of Python's difflib.

import { wordsOf } from "./scripts";

/** For each item of `b`, its place in `a`, or -1 if it has none. */
function align(a: string[], b: string[]): number[] {
  const places = b.map(() => -1);
  // Match the longest common run, the earliest of equals, and then what lies on either side of it.
  const match = (aStart: number, aStop: number, bStart: number, bStop: number): void => {
    let [aEnd, bEnd, longest] = [0, 0, 0];
    let runs: number[] = [];
    for (let i = aStart; i < aStop; i++) {
      const next: number[] = [];
      for (let j = bStart; j < bStop; j++) {
        if (a[i] !== b[j]) continue;
        next[j] = (runs[j - 1] ?? 0) + 1;
        if (next[j] > longest) [aEnd, bEnd, longest] = [i + 1, j + 1, next[j]];
      }
      runs = next;
    }
    if (!longest) return;
    for (let k = 1; k <= longest; k++) places[bEnd - k] = aEnd - k;
    match(aStart, aEnd - longest, bStart, bEnd - longest);
    match(aEnd, aStop, bEnd, bStop);
  };
  match(0, a.length, 0, b.length);
  return places;
}

/** The known words that are most like this one. Of equals, the last in the alphabet comes first. */
export function nearest(word: string, known: Iterable<string>, count: number): string[] {
  const letters = [...word];
  const scored = [...known].map((other) => {
    const theirs = [...other];
    const shared = align(theirs, letters).filter((place) => place >= 0).length;
    return { other, score: shared / (theirs.length + letters.length) };
  });
  scored.sort((x, y) => y.score - x.score || (x.other < y.other ? 1 : -1));
  return scored.slice(0, count).map(({ other }) => other);
}

/**
 * Each word of `after`, whether it is new, and the space that follows it. A gap where words were
 * lost shows as "∅".
 */
export function markChanges(before: string, after: string): [string, boolean, string][] {
  const spaced = wordsOf(after);
  const [old, words] = [wordsOf(before), spaced].map((each) => each.map((word) => word.trimEnd()));
  const places = [-1, ...align(old, words), old.length];
  const marked: [string, boolean, string][] = [];
  for (let i = 0; i <= words.length; i++) {
    const followsAKeptWord = i === 0 || places[i] >= 0;
    if (followsAKeptWord && places[i + 1] > places[i] + 1) marked.push(["∅", true, " "]);
    if (i < words.length)
      marked.push([words[i], places[i + 1] < 0, spaced[i].slice(words[i].length)]);
  }
  return marked;
}
