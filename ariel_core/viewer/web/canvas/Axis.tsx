import { useMemo } from "preact/hooks";
import type { Reading } from "../engine/questions";
import { isOnPlane, placeOf, pointAt, sameWindow, WHOLE } from "../exact/plane";
import { useAbout, useReading } from "../panel/context";
import { dimOf, type View } from "../view/view";
import { type Caption, caption } from "./axis-captions";
import type { Layer } from "./layers";

/** "Now" is the chosen point if that is in sight, or else the middle of a view that has one. */
export function useCaptions(view: View, layer?: Layer, reading?: Reading): Caption[] {
  const { model, plane, window, point } = view;
  const about = useAbout(model);
  const shared = layer?.scene.shared.length ?? 0;
  const isInSight = useMemo(
    () =>
      point &&
      isOnPlane(plane, point) &&
      placeOf(plane, window, point).every((x) => x >= 0 && x <= 1),
    [point, plane, window],
  );
  const middle = useMemo(() => {
    const isWholeCube = dimOf(view) <= 2 && layer && sameWindow(layer.window, WHOLE);
    return layer && !isInSight && !isWholeCube ? pointAt(plane, layer.window, [0.5, 0.5]) : null;
  }, [layer?.window, layer?.subject, isInSight]);
  const length = about?.isSlow ? Math.max(shared + 2, 16) : undefined;
  const { recent } = useReading(model, middle, length);
  const now = isInSight ? reading : recent;
  return useMemo(
    () =>
      about
        ? plane.axes.map((axis, side) =>
            caption(side, axis, dimOf(view), window[side], shared, about, now),
          )
        : [],
    [about, plane, window, shared, now],
  );
}

export function Axis({ side, caption }: { side: string; caption?: Caption }) {
  return (
    <div class={`axis ${side}`}>
      <span>{caption?.low}</span>
      <span class="title">
        <b>{caption?.title}</b> <span>{caption?.detail}</span>
      </span>
      <span>{caption?.high}</span>
    </div>
  );
}
