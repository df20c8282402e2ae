// One map: its boxes, its type, what is drawn over them, and its axes.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Choice, choiceKey, type Reading } from "../engine/questions";
import { bitsOf, type Point } from "../exact/box";
import { isOnPlane, placeOf, pointAt, sameWindow, UNIT, WHOLE } from "../exact/plane";
import { useAbout, useReading, useViewer } from "../panel/context";
import { dimOf, type View } from "../view/view";
import type { Pixel } from "./camera";
import { type Caption, caption } from "./captions";
import { Footer } from "./Footer";
import { listen, type Responder, type Tool } from "./gestures";
import { useCamera, useOwned, useRedraw, useScreen } from "./hooks";
import { type Chosen, carry, type Lettering, letter } from "./lettering";
import { type Figure, figuresOf, type Mark, obstaclesOf, project, selectionMarks } from "./marks";
import { Overlay } from "./Overlay";
import { Painter } from "./painter";
import type { Snapshot } from "./picture";
import { respond } from "./responder";
import { SentenceList } from "./SentenceList";
import { type Layer, Survey, type Target } from "./survey";
import { Tip } from "./Tip";

interface Props {
  view: View;
  reading?: Reading; // at the chosen point
  marks: readonly Mark[];
  tool: Tool;
  title?: string;
  isFaded?: boolean; // so that the marks stand out
  isWaiting?: boolean; // for an answer that the marks need
  onPick?: (point: Point) => void;
  onSnapshot: (snapshot?: Snapshot) => void;
  children?: ComponentChildren; // laid over the map
}

export function Pane(props: Props) {
  const { view, reading, marks, tool, title = "", isFaded = false } = props;
  const { store, ask, palette, districts } = useViewer();
  const { model, plane, window, colour, point } = view;
  const canvas = useRef<HTMLCanvasElement>(null);
  const { screen, scale } = useScreen(canvas);
  const camera = useCamera(window, store.state.isFollowing);
  const redraw = useRedraw();
  const lettered = useRef<Lettering>(undefined);

  const survey = useOwned(
    () => {
      const labelled = (target: Target) => {
        const before =
          lettered.current?.subject === survey.findings.subject ? lettered.current : undefined;
        return carry(before, { ...target, camera: UNIT }).kept.filter(({ place }) =>
          place.every((share) => share >= 0 && share <= 1),
        );
      };
      return new Survey(window, ask, districts, labelled, redraw, (error) => store.report(error));
    },
    (old) => old.stop(),
  ) as Survey;
  useMemo(() => {
    if (screen[0] && screen[1]) survey.look({ model, plane, window, colour, screen, scale });
  }, [choiceKey(model), plane, window, colour, screen, scale]);
  const { findings } = survey;
  const { layers, latest } = findings;

  const projected = useMemo(
    () => project([...marks, ...selectionMarks(view, reading)], plane, window),
    [marks, point, reading, plane, window],
  );
  const figures = useMemo(
    () => figuresOf(projected, camera, screen, scale),
    [projected, camera, screen, scale],
  );
  const lettering = useMemo(() => {
    const [frame, obstacles] = [{ window, camera, screen, scale }, obstaclesOf(figures, screen)];
    lettered.current = letter(
      lettered.current,
      frame,
      findings,
      obstacles,
      chosenIn(projected, reading),
    );
    return lettered.current;
  }, [figures, findings]);

  const painter = useOwned(() => new Painter());
  const legend = screen[0] && screen[1] ? painter.prepare(layers, screen, palette) : undefined;
  useLayoutEffect(() => {
    if (canvas.current) painter.show(canvas.current, layers, window, camera, screen);
  }, [layers, window, camera, screen, palette]);

  const [sketch, setSketch] = useState<Pixel[] | null>(null);
  const responder = useRef<Responder>(null as never);
  responder.current = {
    ...respond(store, model, lettering, layers.at(-1), props.onPick),
    tool,
    sketch: setSketch,
  };
  useLayoutEffect(() => {
    if (canvas.current) listen(canvas.current, () => responder.current);
  }, []);

  const captions = useCaptions(view, model, latest, reading);
  const isBusy =
    !findings.isDone || findings.window !== window || camera !== UNIT || props.isWaiting;
  const isCurrent = latest && sameWindow(latest.window, window) && captions.length > 0;
  props.onSnapshot(
    isCurrent ? { title, layer: latest, lettering, figures, captions, isFaded } : undefined,
  );
  const sketched: Figure[] = sketch ? [{ kind: "line", corners: sketch, isHollow: false }] : [];
  return (
    <div class="pane" aria-busy={Boolean(isBusy)}>
      <Axis side="up" caption={captions[1]} />
      <div
        class="stage"
        data-tool={tool}
        data-faded={isFaded || !latest}
        data-current={Boolean(isCurrent)}
      >
        {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it takes the arrow keys */}
        <canvas
          ref={canvas}
          tabIndex={0}
          role="application"
          aria-label="Map of sentences. Arrow keys pan, plus and minus zoom, Enter reads the centre."
        />
        <div class="sight" />
        <svg class="overlay" aria-hidden="true">
          <Overlay {...lettering} figures={[...figures, ...sketched]} palette={palette} />
        </svg>
        <SentenceList labels={lettering.labels} chosen={reading?.text} />
        <Tip
          canvas={canvas}
          model={model}
          plane={plane}
          lettering={lettering}
          layer={latest && layers.at(-1)}
        />
        {props.children}
      </div>
      <Axis side="across" caption={captions[0]} />
      <Footer view={view} shared={latest?.scene.shared ?? []} legend={legend} />
    </div>
  );
}

/** The chosen sentence as a landmark, if its point is on the plane and in the window. */
function chosenIn(marks: ReturnType<typeof project>, reading?: Reading): Chosen | undefined {
  const [box, dot] = marks.filter(({ isSelection }) => isSelection);
  if (!reading || !dot) return undefined;
  const slabs = reading.cuts.map(({ slab }) => slab);
  const tokens = slabs.slice(0, -1).map(([token]) => token);
  const sighting = {
    text: reading.text,
    tokens,
    rect: box.rect,
    bits: bitsOf(slabs),
    isFiller: false,
  };
  return { sighting, place: dot.places[0] };
}

/** "Now" is the chosen point if that is in sight, or else the middle of a view that has one. */
function useCaptions(view: View, model: Choice, layer?: Layer, reading?: Reading): Caption[] {
  const { plane, window, point } = view;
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

function Axis({ side, caption }: { side: string; caption?: Caption }) {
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
