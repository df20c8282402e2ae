// What each gesture on a map does to the view.

import type { ModelSpec } from "../engine/questions";
import type { Point } from "../exact/box";
import { pointAt, type Rect } from "../exact/plane";
import { pointOf, setWindow } from "../view/moves";
import type { Manner, Mover } from "../view/store";
import { centreOf, MAX_CORNERS } from "../view/view";
import { type Pixel, toPlace, zoomed } from "./camera";
import type { Responder } from "./gestures";
import type { Layer } from "./layers";
import { labelAt, namedAt } from "./pointing";
import type { TextLayout } from "./text-layout";

export function respond(
  store: Mover,
  model: ModelSpec,
  layout: TextLayout,
  top: Layer | undefined,
  onPick?: (point: Point) => void,
): Pick<Responder, "screen" | "move" | "click" | "doubleClick" | "draw"> {
  const { window, camera, screen } = layout;
  const move = (rect: Rect, manner?: Manner) => store.move((view) => setWindow(view, rect), manner);

  /**
   * A click on a label reads its sentence, whose box may be far smaller than a pixel. With no pixel,
   * it is on the centre of the window, which the camera may still be gliding to.
   */
  async function click(pixel?: Pixel): Promise<void> {
    const { view } = store.state;
    const label = pixel && labelAt(layout, pixel);
    if (!view) return;
    const place = pixel && (label?.place ?? toPlace(camera, screen, pixel));
    const dot = place ? pointAt(view.plane, window, place) : centreOf(view);
    let point = label ? null : dot;
    store.cancel("click");
    if (label) {
      await store.request(
        async (now, ask) => {
          const isSameMap = now.model === view.model && now.plane === view.plane;
          point = isSameMap
            ? await pointOf({ ...now, model }, ask, label.landmark.tokens, dot)
            : null;
          return point ? { ...now, point } : now;
        },
        { topic: "click" },
      );
    } else store.move((now) => ({ ...now, point }));
    if (point) onPick?.(point);
  }

  function draw(pixels: Pixel[]): void {
    const every = Math.ceil(pixels.length / (MAX_CORNERS - 2));
    const corners = pixels
      .filter((_, i) => i % every === 0 || i === pixels.length - 1)
      .map(([x, y]) => [Math.round(x), Math.max(0, Math.round(screen[1] - y))])
      .filter((corner, i, all) => String(corner) !== String(all[i - 1]));
    if (corners.length < 2) return;
    store.move((view) => ({ ...view, line: { window: view.window, size: screen, corners } }));
  }

  const doubleClick = (pixel: Pixel) =>
    move(namedAt(layout, top, pixel) ?? zoomed([0.35, 0.35], toPlace(camera, screen, pixel)));

  return { screen, move, click, doubleClick, draw };
}
