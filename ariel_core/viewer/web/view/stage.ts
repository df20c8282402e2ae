// Maps that a page has set up to show something. The visitor may still zoom, pan and read.
// `viewer/stage.py` writes these.

import type { ModelSpec } from "../engine/questions";
import { asPoint } from "../exact/decimals";
import { sameWindow } from "../exact/plane";
import { Refusal } from "../text/refusal";
import { each, readPoint, readWindow, writePoint, writeWindow } from "./link-parts";
import type { Format } from "./store";
import type { View } from "./view";

/** Something drawn over the boxes. A box is given by its lowest corner and its highest. */
export interface Overlay {
  shape: "box" | "kept" | "dropped" | "line" | "pin" | "badge" | "specks";
  points: string[][];
  label: string;
  caption: string; // beside a pin
}

export interface Stage {
  /** Side by side. They share one window and one point. */
  panes: { model: ModelSpec; title: string; overlays: Overlay[]; isFaded: boolean }[];
  anchor: string[];
  axes: number[];
  home: string; // a window, as in a link
}

export const STAGE_NAMES = ["window", "point"];

/** The address holds only what the visitor has changed; the page's own controls hold the rest. */
export function stageFormat(stage: () => Stage): Format {
  return {
    async open(query) {
      const { panes, anchor, axes, home } = stage();
      const view: View = {
        model: panes[0].model,
        plane: { anchor: asPoint(anchor), axes },
        window: readWindow(home),
        colour: "probability",
        point: null,
        pins: [],
        line: null,
      };
      try {
        const [window = view.window] = each(query, "window", readWindow);
        const [point = null] = each(query, "point", (text) => readPoint(text, anchor.length));
        return { view: { ...view, window, point } };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return { view, problem: `${error.message} It is left out.` };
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
