// Measuring text, and breaking it into lines. Widths and heights are in times the size of the type.

import { wordsOf } from "../text/scripts";
import type { Bounds } from "./geometry";

/** Fonts of the same widths that every system has, so that a saved picture looks as the map did. */
export const FAMILY = 'Arial, "Liberation Sans", Helvetica, sans-serif';
export const LEADING = 1.2;
const LONGEST_WORD = 22; // letters: a longer one may be broken anywhere

/** Text that has its place on the screen. */
export interface Placed {
  lines: string[];
  size: number; // of the type, in pixels
  bounds: Bounds;
  isUpright?: boolean; // it runs upward
}

const ruler = new OffscreenCanvas(1, 1).getContext("2d");
const widths = new Map<string, number>();

export function textWidth(text: string, style = ""): number {
  const key = `${style}:${text}`;
  if (ruler && !widths.has(key)) {
    if (widths.size > 5000) widths.clear();
    ruler.font = `${style} 100px ${FAMILY}`;
    widths.set(key, ruler.measureText(text).width / 100);
  }
  return widths.get(key) ?? 0;
}

/** The pieces between which a line may end: words with their signs, and a long word's letters. */
function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (const word of wordsOf(text)) {
    if (word.length > LONGEST_WORD) pieces.push(...(word.match(/\P{M}\p{M}{0,3}|\p{M}/gu) ?? []));
    else pieces.push(/^\p{P}\s*$/u.test(word) ? (pieces.pop() ?? "") + word : word);
  }
  return pieces;
}

/**
 * Break a text into even lines that are at most `room` wide, unless one word is wider. "…" stands
 * for what runs past the last line. A `note` follows the text, or has a further line to itself.
 */
export function typeset(text: string, room: number, mostLines: number, style = "", note = "") {
  const whole = textWidth(text, style);
  const needed = Math.ceil(whole / room);
  const even = needed < mostLines ? Math.min(room, whole / needed + 3) : room;
  const fits = (line: string, limit: number) => textWidth(line, style) <= limit;
  let lines = [""];
  for (const piece of piecesOf(text)) {
    const line = lines.pop() ?? "";
    lines.push(...(!line || fits(line + piece, even) ? [line + piece] : [line, piece]));
    if (lines.length > mostLines) break;
  }
  const isCut = lines.length > mostLines;
  if (isCut) {
    const last = piecesOf(lines[mostLines - 1]);
    while (last.length > 1 && !fits(last.join(""), room - 1)) last.pop();
    lines = [...lines.slice(0, mostLines - 1), `${last.join("").trimEnd()}…`];
  }
  if (note) {
    const line = lines.pop();
    lines.push(...(fits(`${line} · ${note}`, room) ? [`${line} · ${note}`] : [`${line} `, note]));
  }
  const width = Math.max(...lines.map((line) => textWidth(line, style)));
  return { lines, width, height: lines.length * LEADING, isCut };
}

/** Where the last so many words of a text begin, not counting punctuation. */
export function startOfLast(words: number, text: string): number {
  const parts = wordsOf(text);
  const starts = [...parts.keys()].filter((i) => /[\p{L}\p{N}\p{So}]/u.test(parts[i]));
  return starts.length > words ? text.length - parts.slice(starts.at(-words)).join("").length : 0;
}
