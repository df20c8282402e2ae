// Maps that a page has set up to show something. The visitor may still zoom, pan and read.
// `viewer/stage.py` writes these.

import type { ModelSpec } from "../engine/questions";
import { asPoint } from "../exact/decimals";
import { sameWindow } from "../exact/plane";
import { refusalOf } from "../text/refusal";
import { UNMARKED } from "./framing";
import { each, readPoint, readWindow, writePoint, writeWindow } from "./link-parts";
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

export const STAGE_NAMES = ["window", "point"];

/** A stage's address. It holds what the visitor has changed; the page's controls hold the rest. */
export function stageFormat(stage: () => Stage): Format {
  return {
    async open(query) {
      const { panes, anchor, axes, home } = stage();
      const [{ model }] = panes;
      const plane = { anchor: asPoint(anchor), axes };
      const view = { ...UNMARKED, model, plane, window: readWindow(home) };
      try {
        const [window = view.window] = each(query, "window", readWindow);
        const [point = null] = each(query, "point", (text) => readPoint(text, anchor.length));
        return { view: { ...view, window, point } };
      } catch (error) {
        return { view, problem: `${refusalOf(error)} It is left out.` };
      }
    },
    write({ window, point }) {
      const query = new URLSearchParams();
      if (!sameWindow(window, readWindow(stage().home))) query.set("window", writeWindow(window));
      if (point) query.set("point", writePoint(point));
      return query;
    },
  };
}
