// Everything that the map shows, as one immutable value.

import type { About, Event, ModelSpec } from "../engine/questions";
import type { Point } from "../exact/box";
import { Fraction } from "../exact/fraction";
import { Path } from "../exact/path";
import { onPlane, type Plane, pointAt, type Window } from "../exact/plane";
import type { Round } from "../game/round";

export const COLOURINGS = {
  probability: "District and probability",
  answer: "Answer",
  length: "Length",
  adjectives: "Adjective count",
  grammar: "Grammaticality",
  change: "Change from A to B",
};
export type Colouring = keyof typeof COLOURINGS;

export const needsParser = (colour: Colouring): boolean =>
  colour === "adjectives" || colour === "grammar";

/** The colourings on offer. A pair has none by grammar, since only one of its maps may have one. */
export function colouringsOf(about: About, isPair: boolean): Colouring[] {
  if (isPair) return ["change", "probability", "answer", "length"];
  if (!about.hasGrammar) return ["probability", "answer", "length"];
  if (!about.countsAdjectives) return ["probability", "answer", "length", "grammar"];
  return ["probability", "answer", "length", "adjectives", "grammar"];
}

export const RELATIONS = { starts: "starts with", contains: "contains" };
export type Relation = keyof typeof RELATIONS;

/** What a map paints: the words that were typed, or the answers, of which one may be picked out. */
export type Painting = Event & Pick<View, "picked">;

/** The side panel's two rows of tabs, with their titles. */
export const MAP_TABS = { point: "Point", line: "Line", settings: "Settings and pins" };
export const MEASURE_TABS = { measure: "How likely", answers: "Answers", contrast: "Contrast" };
export type Panel = keyof typeof MAP_TABS | keyof typeof MEASURE_TABS | "closed";
export const PANELS = [...Object.keys({ ...MAP_TABS, ...MEASURE_TABS }), "closed"] as Panel[];

export const PIN_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
export const MAX_CORNERS = 200;

/** A model that a host lets its visitors choose. Only a hub model has a prompt to start with. */
export interface Offer {
  readonly name: string;
  readonly title?: string; // what the menu shows, if not the name
  readonly summary?: string; // what it is, in a few words after that
  readonly prompt?: string;
  readonly chat?: boolean; // whether that prompt is a message
  readonly choices?: readonly string[]; // the answers that its map is coloured by at first
  readonly gallery?: { prompt: string; model: string; notice: string; versus?: string };
  readonly isInThisBrowser?: boolean; // it was made of pasted text, which no link can bring along
  readonly canGrow?: boolean; // it is a recording of a model that the host can run
  readonly isGrowing?: boolean;
  readonly edition?: number; // how often it has grown
}

export const offerOf = (offers: readonly Offer[], name: string): Offer =>
  offers.find((offer) => offer.name === name) ?? { name };

export const menuTitleOf = ({ name, title = name, summary }: Offer): string =>
  summary ? `${title}: ${summary}` : title;

export const isHub = (offers: readonly Offer[], name: string): boolean =>
  offerOf(offers, name).prompt !== undefined;

/** A path drawn on the plane: pixels from the lower left of a canvas that showed `window`. */
export interface Stroke {
  readonly window: Window;
  readonly size: readonly number[];
  readonly corners: readonly (readonly number[])[];
}

export interface View {
  readonly model: ModelSpec;
  readonly plane: Plane;
  readonly window: Window;
  readonly colour: Colouring;
  readonly choices?: readonly string[]; // to colour by answer. With none, each text is its own
  readonly picked?: string; // the name of the answer's bar whose boxes are picked out
  readonly point: Point | null; // the one being read
  readonly pins: readonly Point[];
  readonly line: Stroke | { readonly ends: readonly Point[] } | null; // ends may be off the plane
  readonly event?: Event & { relation: Relation }; // its regions are painted, in the place of the colouring
  readonly other?: Pick<View, "model" | "window" | "point">; // the second map of a pair
  readonly panel?: Panel; // the side panel's tab. Without one, it is `usualPanel`
  readonly round?: Round; // in the game. All its views share it, so that no click can be undone
}

export const dimOf = (view: View): number => view.plane.anchor.length;

export const modelsOf = ({ model, other }: View): ModelSpec[] =>
  other ? [model, other.model] : [model];

/** The view `after` a move, with one chosen point in a pair at most: the newer. */
export function withOnePoint(before: View, after: View): View {
  const { point, other } = after;
  if (!point || !other?.point) return after;
  return point === before.point
    ? { ...after, point: null }
    : { ...after, other: { ...other, point: null } };
}

export const isByAnswer = ({ colour, event }: View): boolean => colour === "answer" && !event;

export const usualPanel = (view: View): Panel =>
  view.line ? "line" : isByAnswer(view) ? "answers" : "closed";

export const panelOf = (view: View): Panel => view.panel ?? usualPanel(view);

/** Whether the side panel's tab explains the colouring, which painted words would hide. */
export const showsColouring = (view: View): boolean =>
  panelOf(view) === "answers"
    ? view.colour === "answer"
    : panelOf(view) === "contrast" && !!view.other;

/**
 * The view `after` a move, with the side panel as it was `before`. But a new line opens the tab
 * Line, a click while that tab is empty opens the tab Point, and a model's answers come and go
 * with it.
 */
export function withPanelOf(before: View, after: View): View {
  const isCarried = before.line && before.model !== after.model;
  if (after.line && after.line !== before.line && !isCarried) return { ...after, panel: "line" };
  if (before.model.name !== after.model.name && [before, after].some(isByAnswer)) {
    return { ...after, panel: usualPanel(after) };
  }
  const panel = panelOf(before);
  const isLeft = panel === "line" && !after.line && after.point && after.point !== before.point;
  return { ...after, panel: isLeft ? "point" : panel };
}

export const centreOf = (view: View): Point => pointAt(view.plane, view.window, [0.5, 0.5]);

/** The line in the cube. A stroke's legs count for their length on the screen. */
export function pathOf({ line, plane }: View): Path | null {
  if (!line || "ends" in line) return line && new Path(line.ends);
  const { window, size, corners } = line;
  const inCube = (corner: readonly number[]) =>
    onPlane(
      plane,
      window.map((range, side) => range.at(new Fraction(corner[side], size[side]))),
    );
  const lengths = corners.slice(1).map(([x, y], i) => {
    return Math.max(1, Math.round(100 * Math.hypot(x - corners[i][0], y - corners[i][1])));
  });
  return new Path(corners.map(inCube), lengths);
}
