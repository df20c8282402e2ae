// The colours of an event's regions, of answers, and of what changed between two maps.
// `viewer/picture/paints.py` gives a still picture the same ones.

import type { Interval, Region } from "../engine/questions";
import { restName, UNDECIDED } from "../measure/answers";
import { type Painting, RELATIONS } from "../view/view";
import { type Colours, type Key, type Palette, tint, unexploredKey } from "./colours";

const HUES = [235, 45, 150, 335, 88, 290, 190, 10, 120];
const [GAIN, LOSS] = [245, 55]; // blue and orange, which need no eye for red and green
const [SAME, FULL_CHANGE] = [0.15, 3]; // bits: a change that gets no hue, and one that gets all

export const colourOfAlternative = (i: number, palette: Palette): string =>
  tint(HUES[i % HUES.length], i < HUES.length ? 1 : 0.45, palette);

/** Colour each region by the alternative of the event that all its texts have. */
export function byEvent(regions: readonly Region[], event: Painting, palette: Palette): Colours {
  if (!(event.relation in RELATIONS)) return byAnswer(regions, event, palette);
  const grey = (label: string, strength: number): Key => [label, tint(null, strength, palette)];
  const [several, undecided, no] = [grey("several", 1), grey("undecided", 0.35), grey("no", 0)];
  const keys = event.phrases.map((phrase, i): Key => [phrase, colourOfAlternative(i, palette)]);
  const shown = regions.map(({ found, undecided: isUndecided }) => {
    if (found) return found & (found - 1) ? several : keys[Math.log2(found)];
    return isUndecided ? undecided : no;
  });
  const leaves = new Set(shown.filter((_, i) => regions[i].kind !== "parent"));
  keys.push(...[several, undecided].filter((key) => leaves.has(key)));
  const title = event.relation === "starts" ? "Starts with" : "Contains";
  const legend = { title, keys: [...keys, ...unexploredKey(regions, palette)] };
  return { fills: shown.map(([, fill]) => fill), legend };
}

/** The key to each answer, to all the others, and last to what is undecided. */
export const answerKeys = ({ relation, phrases }: Painting, palette: Palette): Key[] => [
  ...phrases.map((phrase, i): Key => [phrase, colourOfAlternative(i, palette)]),
  [restName(relation === "first"), tint(null, 0.6, palette)],
  [UNDECIDED, tint(null, 0, palette)],
];

/** Colour each region by its answer. If one is picked, it alone keeps a colour. */
function byAnswer(regions: readonly Region[], painting: Painting, palette: Palette): Colours {
  const keys = answerKeys(painting, palette);
  const [rest, open] = keys.slice(-2);
  const shown = regions.map(({ found, undecided, kind, ending }) => {
    // Without choices, only its end tells a text's answer.
    const isOpen = painting.relation === "is" ? kind !== "sentence" || ending : undecided;
    return found ? keys[Math.log2(found)] : isOpen ? open : rest;
  });
  const picked = keys.find(([name]) => name === painting.picked);
  if (picked === rest || picked === open) picked[1] = tint(null, 1, palette);
  const isFaded = (key: Key, i: number) =>
    picked && (key !== picked || regions[i].kind === "parent");
  const fills = shown.map((key, i) => (isFaded(key, i) ? tint(null, 0, palette) : key[1]));
  const legend = {
    title: "",
    keys: [...(picked ? [picked] : keys), ...unexploredKey(regions, palette)],
  };
  return { fills, legend };
}

/**
 * By how many bits the other map surely makes a text likelier. Null if it may go either way.
 * The `bits` of its box stand in for a text that its own map does not find.
 */
export function changeOf(own: Interval, other: Interval, bits: number): number | null {
  const [least, most] = own[0] ? own.map(Math.log2) : [-bits, -bits];
  const [low, high] = [Math.log2(other[0]) - most, Math.log2(other[1]) - least];
  if (low > 0) return low;
  if (high < 0) return high;
  return Math.max(-low, high) < SAME ? 0 : null;
}

/** Colour regions by their `change`. One that has none shows its parent's, faintly. */
export function byChange(regions: readonly Region[], palette: Palette): Colours {
  const hueOf = (change?: number | null) =>
    change && Math.abs(change) >= SAME ? (change > 0 ? GAIN : LOSS) : null;
  const shade = (change: number) =>
    tint(hueOf(change), 0.2 + 0.8 * Math.min(Math.abs(change) / FULL_CHANGE, 1), palette);
  const unknown: Key = ["not known", tint(null, 0.75, palette)];
  const changes: Region["change"][] = [];
  const fills = regions.map(({ change, parent, kind }, i) => {
    changes[i] = change === undefined ? changes[parent] : change;
    if (change === undefined || kind === "parent") return tint(hueOf(changes[i]), 0.05, palette);
    return change === null ? unknown[1] : shade(change);
  });
  const steps = Object.entries({ "÷8": -3, "÷2": -1, same: 0, "×2": 1, "×8": 3 });
  const keys = steps.map(([label, change]): Key => [label, shade(change)]);
  if (fills.includes(unknown[1])) keys.push(unknown);
  const legend = { title: "From A to B", keys: [...keys, ...unexploredKey(regions, palette)] };
  return { fills, legend };
}
