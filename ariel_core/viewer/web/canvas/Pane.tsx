// One map. It follows the view with a camera and a search, and draws what those give.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { modelKey, type Named, type Reading } from "../engine/questions";
import type { Point } from "../exact/box";
import { UNIT } from "../exact/plane";
import { type Answer, useViewer } from "../panel/context";
import { useRedraw } from "../panel/hooks";
import type { Painting, View } from "../view/view";
import { useCamera, useScreen } from "./camera";
import { Drawing } from "./Drawing";
import type { Tool } from "./gestures";
import type { Mark } from "./marks";
import { colourKeyOf, WindowSearch } from "./search";

export interface PaneProps {
  view: View;
  answers?: Painting; // to paint, if the view is coloured by answer
  reading?: Answer<Reading>; // at the chosen point
  marks?: readonly Mark[];
  tool?: Tool; // a drag pans, unless this says otherwise
  title?: string; // of a saved picture
  isFaded?: boolean; // so that the marks stand out
  isWaiting?: boolean; // for an answer that the marks need
  isSecond?: boolean; // of a pair
  onHover?: (text?: Named) => void;
  onPick?: (point: Point) => void;
  children?: ComponentChildren; // laid over the map
}

export function Pane(props: PaneProps) {
  const { store, ask, edition } = useViewer();
  const { model, plane, window, colour, event = props.answers, other } = props.view;
  const versus = other && { model: other.model, isFirst: Boolean(props.isSecond) };
  const canvas = useRef<HTMLCanvasElement>(null);
  const { screen, scale } = useScreen(canvas);
  const { camera, arrival, isStarting } = useCamera(window, store.state.isFollowing);
  const viewport = useMemo(
    () => ({ window, camera, screen, scale }),
    [window, camera, screen, scale],
  );

  const redraw = useRedraw();
  const [search] = useState(() => new WindowSearch(window, ask, redraw, store.report));
  useEffect(() => () => search.stop(), []);
  const target = { ...viewport, camera: UNIT, model, plane, colour, event, versus, arrival };
  useMemo(() => {
    if (screen[0] && screen[1]) search.start(target);
  }, [modelKey(model), plane, window, colourKeyOf(target), screen, scale, edition]);
  const { findings } = search;

  // A glide's first frame would show nothing new, and only hold up the search's first answer.
  const drawing = useRef<VNode>(undefined);
  const top = findings.layers.at(-1);
  const hasBoxes = top?.window === window;
  if (!isStarting || hasBoxes) {
    drawing.current = <Drawing {...props} {...{ canvas, search, findings, viewport }} />;
  }
  const isSettled = findings.isDone && findings.window === window && camera === UNIT;
  return (
    <div
      class="pane"
      aria-busy={Boolean(!isSettled || props.isWaiting || props.reading?.isWaiting)}
      data-has-boxes={hasBoxes}
      data-painted={top?.event?.phrases.join()}
    >
      {drawing.current}
    </div>
  );
}
