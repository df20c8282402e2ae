// What each gesture on a map does to the view.

import type { Ask, ModelSpec } from "../engine/questions";
import type { Point } from "../exact/box";
import { pointAt, type Rect } from "../exact/plane";
import { pointOf, setWindow } from "../view/moves";
import type { Mover } from "../view/store";
import { centreOf, MAX_CORNERS, type View } from "../view/view";
import { area, encloses, type Pixel, square, toPlace } from "./geometry";
import type { Gestures } from "./gestures";
import type { TextLayout } from "./text-layout";

/** The label whose text or dot is at a pixel. Labels inside their own box are passed over. */
export const labelAt = ({ labels }: TextLayout, pixel: Pixel) =>
  labels.find(
    ({ bounds, dot }) =>
      dot && [bounds, square(dot, 5)].some((it) => encloses(it, square(pixel, 0))),
  );

/** The district or band whose name is at a pixel, unless it nearly fills the window already. */
export function namedRectAt({ names }: TextLayout, pixel: Pixel): Rect | undefined {
  const rect = names.find(({ bounds }) => encloses(bounds, square(pixel, 0)))?.rect;
  return rect && area(rect) < 0.7 ? rect : undefined;
}

export function mapGestures(
  mover: Mover,
  model: ModelSpec,
  layout: TextLayout,
  onPick?: (point: Point) => void,
): Gestures {
  const { window, screen } = layout;

  /**
   * Choose the point at a pixel, or without one the centre of the window. A click on a label
   * chooses a point of its sentence, whose box may be far smaller than a pixel.
   */
  async function click(pixel?: Pixel): Promise<void> {
    const { view } = mover.state;
    if (!view) return;
    const label = pixel && labelAt(layout, pixel);
    const place = pixel && toPlace(layout, label?.dot ?? pixel);
    const dot = place ? pointAt(view.plane, window, place) : centreOf(view);
    let point = label ? null : dot;
    const chooseSentence = async (now: View, ask: Ask) => {
      const isSameMap = now.model === view.model && now.plane === view.plane;
      const tokens = isSameMap ? label?.landmark.tokens : undefined;
      point = tokens ? await pointOf({ ...now, model }, ask, tokens, dot) : null;
      return point ? { ...now, point } : now;
    };
    mover.cancel("click");
    if (label) await mover.request(chooseSentence, { topic: "click" });
    else mover.move((now) => ({ ...now, point }));
    if (point) onPick?.(point);
  }

  function draw(pixels: Pixel[]): void {
    const every = Math.ceil(pixels.length / (MAX_CORNERS - 2));
    const corners = pixels
      .filter((_, i) => i % every === 0 || i === pixels.length - 1)
      .map(([x, y]) => [Math.round(x), Math.max(0, Math.round(screen[1] - y))])
      .filter((corner, i, all) => String(corner) !== String(all[i - 1]));
    if (corners.length < 2) return;
    mover.move((view) => ({ ...view, line: { window: view.window, size: screen, corners } }));
  }

  const move: Gestures["move"] = (rect, how) => mover.move((now) => setWindow(now, rect), how);
  return { move, click, draw, targetAt: (pixel) => namedRectAt(layout, pixel) };
}
