// One frame of a map: its boxes, its type, what is drawn over them, and its axes.

import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Reading } from "../engine/questions";
import { bitsOf } from "../exact/box";
import { type Rect, sameWindow } from "../exact/plane";
import { useViewer } from "../panel/context";
import { Axis, useCaptions } from "./Axis";
import type { Pixel, Size } from "./camera";
import { Footer } from "./Footer";
import { listen, type Responder } from "./gestures";
import { useOwned } from "./hooks";
import { baseOf } from "./layers";
import { obstaclesOf, project, type Shape, selectionMarks, shapesOf } from "./marks";
import { Overlay } from "./Overlay";
import type { PaneProps } from "./Pane";
import { Painter } from "./painter";
import { respond } from "./responder";
import { SentenceList } from "./SentenceList";
import type { Findings } from "./search";
import { Tip } from "./Tip";
import { type Chosen, layOut, type TextLayout } from "./text-layout";

interface Props extends PaneProps {
  canvas: RefObject<HTMLCanvasElement | null>;
  latestLayout: RefObject<TextLayout | undefined>; // that of the frame before, and then of this one
  findings: Findings;
  camera: Rect;
  screen: Size;
  scale: number;
}

export function Drawing(props: Props) {
  const { view, reading, marks, tool, title = "", isFaded = false } = props;
  const { canvas, latestLayout, findings, camera, screen, scale } = props;
  const { mover, palette } = useViewer();
  const { model, plane, window, point } = view;
  const { layers } = findings;
  // Until the first answer for a new slice or model, the old picture stays, and means nothing.
  const [base, latest] =
    layers[0]?.subject === findings.subject ? [baseOf(layers), layers.at(-1)] : [];

  const projected = useMemo(
    () => project([...marks, ...selectionMarks(view, reading)], plane, window),
    [marks, point, reading, plane, window],
  );
  const shapes = useMemo(
    () => shapesOf(projected, camera, screen, scale),
    [projected, camera, screen, scale],
  );
  const layout = useMemo(() => {
    const [frame, obstacles] = [{ window, camera, screen, scale }, obstaclesOf(shapes, screen)];
    latestLayout.current = layOut(
      latestLayout.current,
      frame,
      findings,
      obstacles,
      chosenIn(projected, reading),
    );
    return latestLayout.current;
  }, [shapes, findings]);

  const painter = useOwned(() => new Painter());
  const legend = screen[0] && screen[1] ? painter.prepare(layers, screen, palette) : undefined;
  useLayoutEffect(() => {
    if (canvas.current) painter.show(canvas.current, layers, window, camera, screen);
  }, [layers, window, camera, screen, palette]);

  const [sketch, setSketch] = useState<Pixel[] | null>(null);
  const responder = useRef<Responder>(null as never);
  responder.current = {
    ...respond(mover, model, layout, base, props.onPick),
    tool,
    sketch: setSketch,
  };
  useLayoutEffect(() => {
    if (canvas.current) listen(canvas.current, () => responder.current);
  }, []);

  const captions = useCaptions(view, latest, reading);
  const isCurrent = latest && sameWindow(latest.window, window) && captions.length > 0;
  props.onSnapshot(
    isCurrent ? { title, layer: latest, layout, shapes, captions, isFaded } : undefined,
  );
  const sketched: Shape[] = sketch ? [{ kind: "line", corners: sketch, isHollow: false }] : [];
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
          <Overlay {...layout} shapes={[...shapes, ...sketched]} palette={palette} />
        </svg>
        <SentenceList labels={layout.labels} chosen={reading?.text} />
        <Tip
          canvas={canvas}
          model={model}
          plane={plane}
          layout={layout}
          layer={base}
          onHover={props.onHover}
        />
        {props.children}
      </div>
      <Axis side="across" caption={captions[0]} />
      <Footer view={view} shared={latest?.scene.shared ?? []} legend={legend} />
    </>
  );
}

/** The chosen sentence as a landmark, if its point is on the plane and in the window. */
function chosenIn(marks: ReturnType<typeof project>, reading?: Reading): Chosen | undefined {
  const [box, dot] = marks.filter(({ isSelection }) => isSelection);
  if (!reading || !dot) return undefined;
  const slabs = reading.cuts.map(({ slab }) => slab);
  const tokens = slabs.slice(0, -1).map(([token]) => token);
  const landmark = {
    text: reading.text,
    ending: reading.ending,
    tokens,
    rect: box.rect,
    bits: bitsOf(slabs),
    isFiller: false,
  };
  return { landmark, place: dot.places[0] };
}
