// Whole words in a text that is still being written, as in `probabilities/words.py`.

import { type Characters, SPACES, written } from "../text/normal-form";

/** One spelling for all that differ in case or in the encoding of an accent. */
export const folded = (text: string): string =>
  text.toUpperCase().toLowerCase().normalize("NFD").replaceAll("ς", "σ").replaceAll("’", "'");

export const isASign = (word: string): boolean => !/^[\p{L}\p{N}]/u.test(word);

function wordPattern(characters: Characters): RegExp {
  const unspaced = written(characters.unspaced);
  const letter = `(?:(?![${unspaced}])[\\p{L}\\p{N}]|\\p{M})`;
  const spaced = `${letter}(?:${letter}|(?<=[0-9])[.,](?=[0-9]))*`;
  return new RegExp(`((?=[\\p{L}\\p{N}])[${unspaced}]\\p{M}*|${spaced})|[^${SPACES}]`, "gu");
}

/** Return a function that gives a text from its first word to its last, without outer signs. */
export function trimmer(characters: Characters): (text: string) => string {
  const word = wordPattern(characters);
  return (text) => {
    const words = [...text.matchAll(word)].filter(([each]) => !isASign(each));
    const last = words.at(-1);
    return last ? text.slice(words[0].index, last.index + last[0].length) : "";
  };
}

/** Return a function that splits a folded text into its complete words and the rest. */
export function splitter(characters: Characters): (text: string) => [string[], string] {
  const word = wordPattern(characters);
  return (text) => {
    const words: string[] = [];
    word.lastIndex = 0;
    for (let match = word.exec(text); match; match = word.exec(text)) {
      const rest = text.slice(word.lastIndex);
      const mayBeANumber = (rest === "." || rest === ",") && /[0-9]$/.test(match[0]);
      if (match[1] && (!rest || mayBeANumber)) return [words, text.slice(match.index)];
      words.push(match[0]);
    }
    return [words, ""];
  };
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Bytes, held as a string with a character for each, as text and the start of one more character. */
export function decoded(bytes: string): [text: string, half: string] {
  if (!/[\x80-\xff]/.test(bytes)) return [bytes, ""];
  const half = /(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$/.exec(bytes);
  const whole = Uint8Array.from(bytes.slice(0, half?.index), (byte) => byte.charCodeAt(0));
  return [decoder.decode(whole), half?.[0] ?? ""];
}
