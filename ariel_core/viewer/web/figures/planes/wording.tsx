// What the page says of some planes.

import { count, listed, shown } from "../../text/format";
import { OUTSIDE, type PlanePanel, type PlanesData, type Reading, type SquareData } from "./data";

const HOLES = 0.01; // of the area: a space with less junk is not said to have holes

/** Which space holds the most, has the most holes, and is the smoothest. A tie names nobody. */
export function findingOf({ spaces }: PlanesData, panels: PlanePanel[]): string {
  if (panels.length < spaces.length) return "";
  const says = (text: string, measure: (square: SquareData) => number | null, least = -1) => {
    const values = panels.map(({ square }) => measure(square) ?? Number.NaN);
    const most = Math.max(...values); // NaN if any is unknown
    const isClear = most > least && values.indexOf(most) === values.lastIndexOf(most);
    return isClear ? `${spaces[values.indexOf(most)].name} ${text}. ` : "";
  };
  return (
    says("holds the most sentences", ({ texts }) => texts.length) +
    says("has the most holes", (it) => (it.validShare === null ? null : 1 - it.validShare), HOLES) +
    says("is the smoothest", ({ alike }) => alike) +
    says("is the roughest", ({ alike }) => (alike === null || spaces.length < 3 ? null : -alike))
  );
}

export function captionOf({ sentences, models }: PlanesData, { side, valid }: SquareData): string {
  const named = listed(sentences.map((text, i) => `${"ABC"[i]}, “${shown(text)}”`));
  const subject = sentences.length
    ? `Each map is the plane through the codes of ${models ? "A, B and C" : named}.`
    : "Each map is a whole space, in which area is the probability of a random point.";
  const use = models
    ? "Point, click, or drag a line to read all the spaces at once. Zoom in to decode finer."
    : "Point, click, or drag a line to read the nearest points that were decoded. A zoom decodes no more, and changes no figure.";
  const unjudged = valid ? "" : " No grammar judges these sentences, so none is marked as junk.";
  return `${use} ${subject} A patch is a sentence, and its colour tells how it begins. The figures come from a grid of ${side} × ${side} points, which misses smaller patches, so a count is a lower bound. Neighbours lie 1/${Math.min(side - 1, 32)} of the side apart.${unjudged}`;
}

/** A panel's figures. The bar of the first, a count, is against the largest count of all panels. */
export function factsOf(name: string, panels: Record<string, PlanePanel | undefined>) {
  const counts = Object.values(panels).flatMap((panel) => panel?.square.texts.length ?? []);
  const most = counts.length > 1 ? Math.max(1, ...counts) : Infinity;
  const [count, ...shares] = panels[name]?.facts ?? [];
  return count ? [[count[0], count[1], count[2] / most] as typeof count, ...shares] : [];
}

type ReadingsProps = { name: string; readings: Reading[]; wrong?: string; isWaiting?: boolean };

/** The sentence at a place, or those along a line, where a repeat is left out. */
export function Readings({ name, readings, wrong, isWaiting }: ReadingsProps) {
  const changes = readings.filter(([text], i) => i === 0 || text !== readings[i - 1][0]);
  const different = new Set(readings.flatMap(([text]) => text ?? []));
  return (
    <output aria-label={`Read in ${name}`} aria-busy={isWaiting}>
      {readings.length > 1 && (
        <span class="note">
          {count(different.size, "sentence")} at {readings.length} points of the line
        </span>
      )}
      {changes.map(([text, isValid]) => (
        <p dir="auto">
          {text === null ? <i>no sentence: {OUTSIDE}</i> : shown(text)}
          {isValid === false && <span class="lost"> ✗&nbsp;{wrong}</span>}
        </p>
      ))}
    </output>
  );
}
