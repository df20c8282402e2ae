// Showing text of any script: its direction, and its words where no spaces part them.

const scripts = (...names: string[]): string => names.map((name) => `\\p{scx=${name}}`).join("");

const UNSPACED = scripts(
  "Han",
  "Hiragana",
  "Katakana",
  "Thai",
  "Lao",
  "Khmer",
  "Myanmar",
  "Tibetan",
);
const RIGHT_TO_LEFT = scripts("Arabic", "Hebrew", "Syriac", "Thaana", "Nko", "Adlam");
const LETTER = `(?=[\\p{L}\\p{Po}])(?![·ʼ])[${UNSPACED}]`;
const WORD = new RegExp(`(?:${LETTER}\\p{M}*|(?:(?!${LETTER})\\S)+)\\s*`, "gu");
const STARTS_AT_THE_RIGHT = new RegExp(`^\\P{L}*(?=\\p{L})[${RIGHT_TO_LEFT}]`, "u");

/** Each word with any spaces after it. In a script without spaces, each character is a word. */
export const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

/** The direction of a text's first letter. That is what `dir="auto"` does, which SVG lacks. */
export const directionOf = (text: string): "ltr" | "rtl" =>
  STARTS_AT_THE_RIGHT.test(text) ? "rtl" : "ltr";
