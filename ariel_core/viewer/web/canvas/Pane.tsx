// One map. It follows the view with a camera and a search, and draws what those give.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { modelKey, type Named, type Reading } from "../engine/questions";
import { bitsOf, type Point, slabsOf, tokensOf } from "../exact/box";
import { sameWindow, UNIT } from "../exact/plane";
import { type Answer, useViewer } from "../panel/context";
import { useRedraw } from "../panel/hooks";
import type { Painting, View } from "../view/view";
import { Axis, useAxisCaptions } from "./Axis";
import { useCamera, useViewport } from "./camera";
import { Footer } from "./Footer";
import type { Pixel } from "./geometry";
import { mapGestures } from "./gesture-handlers";
import type { Tool } from "./gestures";
import { baseOf } from "./layers";
import { type Mark, type ProjectedMark, project, selectionMarks, shapesOf } from "./marks";
import { useBitmaps } from "./painter";
import { Stage } from "./Stage";
import { mapSnapshot } from "./saved-picture";
import { colourKeyOf, type Findings, WindowSearch } from "./search";
import { Tooltip } from "./Tooltip";
import { layOut, type TextLayout } from "./text-layout";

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
  const { camera, arrival, isStarting } = useCamera(window, store.state.isFollowing);
  const { canvas, viewport } = useViewport(camera, window);
  const { screen, scale } = viewport;

  const redraw = useRedraw();
  const [search] = useState(() => new WindowSearch(window, ask, redraw, store.report));
  const versus = other && { model: other.model, isFirst: Boolean(props.isSecond) };
  const target = { ...viewport, camera: UNIT, model, plane, colour, event, versus, arrival };
  useMemo(() => {
    if (screen[0] && screen[1]) search.start(target);
  }, [modelKey(model), plane, window, colourKeyOf(target), screen, scale, edition]);
  useEffect(() => () => search.stop(), []);

  // A glide's first frame would show nothing new, and only hold up the search's first answer.
  const [drawing, { findings }] = [useRef<VNode>(undefined), search];
  const top = findings.layers.at(-1);
  if (!isStarting || top?.window === window)
    drawing.current = <Drawing {...props} {...{ canvas, findings, viewport }} />;
  const isSettled = findings.isDone && findings.window === window && camera === UNIT;
  return (
    <div
      class="pane"
      aria-busy={Boolean(!isSettled || props.isWaiting || props.reading?.isWaiting)}
      data-has-boxes={top?.window === window}
      data-painted={top?.event?.phrases.join()}
    >
      {drawing.current}
    </div>
  );
}

type DrawingProps = PaneProps & ReturnType<typeof useViewport> & { findings: Findings };

/** One frame of a map: its boxes, its labels, the marks over them, and its axes. */
function Drawing({ view, canvas, findings, viewport, ...props }: DrawingProps) {
  const { marks, tool = "move", title = "", isFaded } = props;
  const { mover, palette, snapshots } = useViewer();
  const [{ model, plane, window, point }, reading] = [view, props.reading?.answer];
  // Until the first answer for a new slice or model, the old picture stays, and means nothing.
  const layers = findings.layers.filter(({ mapId }) => mapId === findings.mapId);
  const latest = layers.at(-1);
  const { bitmaps, legend } = useBitmaps(findings.layers, viewport, palette);

  const projected = useMemo(
    () => project([...(marks ?? []), ...selectionMarks(view, reading)], plane, window),
    [marks, point, reading, plane, window],
  );
  const shapes = useMemo(() => shapesOf(projected, viewport), [projected, viewport]);
  const before = useRef<TextLayout>(undefined);
  const layout = useMemo(() => {
    // Among specks, the dots of sentences would be taken for more of them.
    const landmarks = marks?.some(({ shape }) => shape === "specks") ? [] : findings.landmarks;
    const known = { ...findings, layers, landmarks };
    return layOut(before.current, viewport, known, shapes, chosenIn(projected, reading));
  }, [shapes, findings]);
  before.current = layout;

  const captions = useAxisCaptions(view, latest, reading);
  const isCurrent = latest && sameWindow(latest.window, window) && captions.length > 0;
  const snapshot = () => ({ title, captions, ...mapSnapshot(layout, shapes, isFaded) });
  snapshots.set(canvas, isCurrent ? snapshot : null);
  useEffect(() => () => void snapshots.delete(canvas), []);

  const [pixel, hover] = useState<Pixel>();
  return (
    <>
      <Axis side="up" caption={captions[1]} />
      <Stage
        {...{ canvas, viewport, palette, bitmaps, shapes }}
        name="Map of sentences."
        texts={layout}
        chosen={reading?.text}
        gestures={{ ...mapGestures(mover, model, layout, props.onPick), tool, hover }}
        isFaded={isFaded || !latest}
      >
        <Tooltip {...{ view, layout, pixel }} layer={baseOf(layers)} onHover={props.onHover} />
        {props.children}
      </Stage>
      <Axis side="across" caption={captions[0]} />
      <Footer view={view} shared={latest?.scene.shared ?? []} legend={legend} />
    </>
  );
}

/** The chosen sentence as a landmark, if its point is on the plane and has been read. */
function chosenIn(marks: ProjectedMark[], reading?: Reading) {
  const [box, dot] = marks.filter(({ isSelection }) => isSelection);
  if (!reading || !dot) return undefined;
  const [{ text, ending }, slabs, [place]] = [reading, slabsOf(reading), dot.places];
  return { text, ending, tokens: tokensOf(slabs), rect: box.rect, bits: bitsOf(slabs), place };
}
