// The title and the key of a saved map, kept within that map's width.

import { shown } from "../text/format";
import type { Key, Legend } from "./colours";
import { textWidth, visibleLines, wrap } from "./line-breaking";

export const ROW = 22; // pixels for a line of either

/** Break a text into lines that fit a width, which is given in times the size of its type. */
export function linesOf(text: string, width: number, style: string, mostLines: number): string[] {
  const share = width / textWidth(text, style);
  if (share >= 1) return [text];
  return visibleLines(wrap(text, "", Math.floor(0.85 * share * text.length), "", mostLines));
}

/** Place a key's title and entries in rows, in type of 13 pixels. */
export function placeKeys({ title, keys }: Legend, room: number) {
  let [x, y] = [0, 0];
  const entries: Key[] = title ? [[title, "#fff"], ...keys] : keys;
  return entries.map(([name, fill, isHatched]) => {
    const [label] = linesOf(shown(name), (room - 10) / 13, "", 1);
    const width = 13 * textWidth(label) + 10;
    if (x && x + width > room) [x, y] = [0, y + ROW];
    x += width + 3;
    return { label, x: x - width - 3, y, width, fill, isHatched };
  });
}
