// One frame of a map: its boxes, its labels, the marks over them, and its axes.

import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Reading } from "../engine/questions";
import { bitsOf, slabsOf, tokensOf } from "../exact/box";
import { sameWindow } from "../exact/plane";
import { useViewer } from "../panel/context";
import { useLatest } from "../panel/hooks";
import { Axis, useAxisCaptions } from "./Axis";
import { Footer } from "./Footer";
import type { Pixel, Viewport } from "./geometry";
import { mapHandlers } from "./gesture-handlers";
import { listenToGestures } from "./gestures";
import { baseOf } from "./layers";
import { type ProjectedMark, project, type Shape, selectionMarks, shapesOf } from "./marks";
import { Overlay } from "./Overlay";
import type { PaneProps } from "./Pane";
import { Painter } from "./painter";
import { SentenceList } from "./SentenceList";
import type { Findings, WindowSearch } from "./search";
import { Tooltip } from "./Tooltip";
import { type Chosen, layOut } from "./text-layout";

interface Props extends PaneProps {
  canvas: RefObject<HTMLCanvasElement | null>;
  search: WindowSearch;
  findings: Findings;
  viewport: Viewport;
}

export function Drawing({ view, canvas, search, findings, viewport, ...props }: Props) {
  const { marks, tool = "move", title = "", isFaded = false } = props;
  const { mover, palette, snapshots } = useViewer();
  const { model, plane, window, point } = view;
  const [{ layers }, reading] = [findings, props.reading?.answer];
  // Until the first answer for a new slice or model, the old picture stays, and means nothing.
  const [base, latest] = layers[0]?.mapId === findings.mapId ? [baseOf(layers), layers.at(-1)] : [];

  const projected = useMemo(
    () => project([...(marks ?? []), ...selectionMarks(view, reading)], plane, window),
    [marks, point, reading, plane, window],
  );
  const shapes = useMemo(() => shapesOf(projected, viewport), [projected, viewport]);
  // Among specks, the dots of sentences would be taken for more of them.
  const shown = marks?.some(({ shape }) => shape === "specks")
    ? { ...findings, landmarks: [] }
    : findings;
  const layout = useMemo(
    () => layOut(search.layout, viewport, shown, shapes, chosenIn(projected, reading)),
    [shapes, findings],
  );
  search.layout = layout;

  const [painter] = useState(() => new Painter());
  const legend = painter.prepare(layers, viewport.screen, palette);
  useLayoutEffect(() => {
    if (canvas.current) painter.show(canvas.current, layers, viewport);
  }, [layers, viewport, palette]);

  const [sketch, setSketch] = useState<Pixel[] | null>(null);
  const moves = mapHandlers(mover, model, layout, props.onPick);
  const handlers = useLatest({ ...moves, tool, sketch: setSketch });
  useLayoutEffect(() => {
    if (canvas.current) listenToGestures(canvas.current, handlers);
    return () => void snapshots.delete(canvas);
  }, []);

  const captions = useAxisCaptions(view, latest, reading);
  const isCurrent = latest && sameWindow(latest.window, window) && captions.length > 0;
  snapshots.set(
    canvas,
    isCurrent ? { title, layer: latest, layout, shapes, captions, isFaded } : null,
  );
  const sketched: Shape[] = sketch ? [{ kind: "line", corners: sketch }] : [];
  return (
    <>
      <Axis side="up" caption={captions[1]} />
      <div class="stage" data-tool={tool} data-faded={isFaded || !latest}>
        {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it takes the arrow keys */}
        <canvas
          ref={canvas}
          tabIndex={0}
          role="application"
          aria-label="Map of sentences. Arrow keys pan, plus and minus zoom, Enter reads the centre."
        />
        <div class="sight" />
        <svg class="overlay" aria-hidden="true">
          <Overlay layout={layout} shapes={[...shapes, ...sketched]} palette={palette} />
        </svg>
        <SentenceList labels={layout.labels} chosen={reading?.text} />
        <Tooltip {...{ canvas, view, layout }} layer={base} onHover={props.onHover} />
        {props.children}
      </div>
      <Axis side="across" caption={captions[0]} />
      <Footer view={view} shared={latest?.scene.shared ?? []} legend={legend} />
    </>
  );
}

/** The chosen sentence as a landmark, if its point is on the plane and has been read. */
function chosenIn(marks: ProjectedMark[], reading?: Reading): Chosen | undefined {
  const [box, dot] = marks.filter(({ isSelection }) => isSelection);
  if (!reading || !dot) return undefined;
  const [{ text, ending }, slabs] = [reading, slabsOf(reading)];
  const landmark = { text, ending, tokens: tokensOf(slabs), rect: box.rect, bits: bitsOf(slabs) };
  return { landmark, place: dot.places[0] };
}
