// Maps that a page has set up to show something. The visitor may still zoom, pan and read.
// `viewer/stage.py` writes these.

import type { ModelSpec } from "../engine/questions";
import { asPoint } from "../exact/decimals";
import { sameWindow } from "../exact/plane";
import { UNMARKED } from "./framing";
import { one, queryOf, readPoint, readWindow, writePoint, writeWindow } from "./link-parts";
import type { Format } from "./store";

/** Something drawn over the boxes. A box is given by its lowest corner and its highest. */
export interface StagedMark {
  shape: "box" | "kept" | "dropped" | "line" | "pin" | "badge" | "specks";
  points: string[][];
  label: string;
  caption: string; // beside a pin
}

export interface Stage {
  /** Side by side. They share one window and one point. */
  panes: { model: ModelSpec; title: string; overlays: StagedMark[]; isFaded: boolean }[];
  anchor: string[];
  axes: number[];
  home: string; // a window, as in a link
  shared?: string; // a query that Share adds to its link, and that the address bar never shows
}

/** A stage's address. It holds what the visitor has changed; the page's controls hold the rest. */
export const stageFormat = (stage: () => Stage): Format => ({
  names: ["window", "point"],
  async read(query) {
    const { panes, anchor, axes, home } = stage();
    const window = one(query, "window", readWindow) ?? readWindow(home);
    const point = one(query, "point", (text) => readPoint(text, anchor.length)) ?? null;
    const plane = { anchor: asPoint(anchor), axes };
    return { ...UNMARKED, model: panes[0].model, plane, window, point };
  },
  write: ({ window, point }) =>
    queryOf({
      window: !sameWindow(window, readWindow(stage().home)) && writeWindow(window),
      point: point && writePoint(point),
    }),
});
