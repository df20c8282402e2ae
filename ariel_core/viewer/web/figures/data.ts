// The figures that are not maps, as `viewer/figures.py` writes them.

import type { Cut } from "../engine/questions";
import type { Place } from "../exact/plane";
import type { LearningData } from "../learning/Learning";
import type { AskPlanes } from "./planes/asking";
import type { PlanesData } from "./planes/data";

export interface MarkerStyle {
  name: string;
  colour: string;
  symbol: string;
}

/** The dots of one class in one panel, with their alpha shape. */
export interface Group {
  name: string;
  rows: number[];
  outline: Place[][]; // closed rings or, for a cloud with no area, lines
  isSpread: boolean; // among the other classes, so that its outline would only hide theirs
}

export interface PanelData {
  name: string;
  colour: string;
  size: string;
  axes: string[];
  sentences: string[] | null; // null where all panels show the same ones
  places: Place[]; // from the lower left. The dots run from 0 to 1
  groups: Group[];
  cube: Place[] | null; // where the plane cuts AriEL's cube
  star: Place | null; // it may lie outside the panel
  canDecode: boolean;
}

export interface PanelsData {
  kind: "panels";
  margin: number;
  classes: MarkerStyle[];
  sentences: string[];
  panels: PanelData[];
  axes?: string; // their name, where they can be changed
  lassoed?: { axes: string; places: Place[] } | null; // the dots on the axes that the lasso was drawn on
  answer: { pick: string; sentences: string[] } | null; // what a click or a line decodes to
}

export interface StripsData {
  kind: "strips";
  points: number;
  wrong: string; // what a sentence that is not valid is called
  strips: {
    name: string;
    colour: string;
    remark: string;
    stretches: [sentence: string, points: number, isValid: boolean][];
  }[];
}

export interface CurveData {
  kind: "curve";
  measure: string;
  d: number; // the one that is chosen
  dims: number[]; // those that can be
  floor: number | null; // where the published curve ends
  series: (MarkerStyle & {
    isCurve: boolean;
    rows: [d: number, value: number, low: number, high: number][];
  })[];
}

export type FigureData =
  | PanelsData
  | PlanesData
  | StripsData
  | CurveData
  | LearningData
  | { kind: "cuts"; cuts: Cut[]; d: number };

/** What the visitor has chosen, under its names in the address. An empty text is no choice. */
export type Choices = Readonly<Record<string, string>>;

export interface FigureProps<Data> {
  data: Data;
  choices: Choices;
  choose: (change: Choices) => void;
  isDark: boolean;
  ask?: AskPlanes; // where there is a server
}
