// Breaking a label into lines, and measuring them.

import { wordsOf } from "../text/scripts";

/** Fonts of the same widths that every system has, so that a saved picture looks as the map did. */
export const FAMILY = 'Arial, "Liberation Sans", Helvetica, sans-serif';
export const LEADING = 1.2;

const ruler = new OffscreenCanvas(1, 1).getContext("2d");
const widths = new Map<string, number>();

/** The width of a text at a font size of 1. */
export function textWidth(text: string, style = ""): number {
  const key = `${style}:${text}`;
  let width = widths.get(key);
  if (width === undefined && ruler) {
    if (widths.size > 5000) widths.clear();
    ruler.font = `${style} 100px ${FAMILY}`;
    width = ruler.measureText(text).width / 100;
    widths.set(key, width);
  }
  return width ?? 0;
}

/** A sentence in lines. `before`, the lines and `after` together are the whole of it. */
export interface WrappedText {
  before: string; // left out, and shown as "…"
  lines: string[];
  after: string; // likewise
  note: string; // such as a percentage, after the last line or on one of its own
  isNoteBelow: boolean;
}

const FEWEST_WORDS = 3; // that a label keeps, not counting punctuation

/** All of a text but its last `words` words. */
export function withoutLastWords(text: string, words = FEWEST_WORDS): string {
  const parts = wordsOf(text);
  const starts = [...parts.keys()].filter((i) => /[\p{L}\p{N}\p{So}]/u.test(parts[i]));
  const last = starts.length > words ? parts.slice(starts.at(-words)).join("") : text;
  return text.slice(0, text.length - last.length);
}

/** The start that a label may leave out: one that is long, and that all in view share. */
export function commonStart(text: string, shared: string, room: number): string {
  if (shared.length <= 0.6 * room || !text.startsWith(shared)) return "";
  return withoutLastWords(text).slice(0, shared.lastIndexOf(" ") + 1);
}

/**
 * Break a sentence into lines of at most `room` characters. Its start `before` is left out, and so
 * is whatever runs past the last line.
 */
export function wrap(text: string, before: string, room: number, note = "", mostLines = 3) {
  let rest = text.slice(before.length);
  const lines: string[] = [];
  while (rest && lines.length < mostLines) {
    const left = Math.min(Math.ceil(rest.length / room), mostLines - lines.length);
    const even = Math.min(room, Math.ceil(rest.length / left) + 5);
    const letters = rest.slice(0, 2 * even).match(/\P{M}\p{M}{0,3}|\p{M}/gu) ?? [];
    const unbroken = letters.slice(0, even).join("").length; // no mark is parted from its letter
    const end = rest.lastIndexOf(" ", even) + 1 || unbroken;
    const stop = rest.length <= room || /^\p{P}$/u.test(rest.slice(end)) ? rest.length : end;
    lines.push(rest.slice(0, stop));
    rest = rest.slice(stop);
  }
  const isNoteBelow = note !== "" && (lines.at(-1) ?? "").length + note.length + 3 > room;
  return { before, lines, after: rest, note, isNoteBelow };
}

/** The lines as they are seen. */
export function visibleLines({ before, lines, after, note, isNoteBelow }: WrappedText): string[] {
  const end = (after && "…") + (note && !isNoteBelow ? ` · ${note}` : "");
  const seen = lines.map(
    (line, i) => (before && i === 0 ? "…" : "") + line + (i === lines.length - 1 ? end : ""),
  );
  return isNoteBelow ? [...seen, note] : seen;
}
