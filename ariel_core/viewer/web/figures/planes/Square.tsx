// One decoded square as a map: its regions, their labels, and any marks. It knows of no page.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useScreen } from "../../canvas/camera";
import { DARK, LIGHT, type Palette } from "../../canvas/colours";
import { FreeSpace } from "../../canvas/free-space";
import { rectOutOf, toPixel, toPlace, type Viewport } from "../../canvas/geometry";
import { type GestureHandlers, listenToGestures, pixelOf } from "../../canvas/gestures";
import { obstaclesOf, type Shape } from "../../canvas/marks";
import { Overlay } from "../../canvas/Overlay";
import { contextOf } from "../../canvas/painter";
import { SentenceList } from "../../canvas/SentenceList";
import { type Label, Labeller } from "../../canvas/sentence-labels";
import { type Place, type Rect, UNIT, WHOLE } from "../../exact/plane";
import { useLatest } from "../../panel/hooks";
import { shown } from "../../text/format";
import { NO_SENTENCE, type SquareData } from "./data";
import { fillOf, junkOf, paint } from "./painting";

export const OUTSIDE = "outside the cube";
const ROOM = 12_000; // square pixels to a label
const LARGEST = [62, 24]; // half of the width and height of a label's room, in pixels

interface Props {
  name: string;
  data?: SquareData;
  isDark: boolean;
  window?: Rect; // the part of the picture that `data` is of
  camera?: Rect; // the part that is on show
  marks?(viewport: Viewport): Shape[]; // labels keep clear of them
  pointer?: Place; // a small ring, which moves no label
  gestures?(viewport: Viewport): Omit<GestureHandlers, "screen">;
  onHover?(place?: Place): void;
}

export function Square(props: Props) {
  const { name, data, window = UNIT, camera = UNIT, pointer, onHover } = props;
  const palette = props.isDark ? DARK : LIGHT;
  const canvas = useRef<HTMLCanvasElement>(null);
  const { screen, scale } = useScreen(canvas);
  const viewport: Viewport = { window: WHOLE, camera, screen, scale };

  const bitmap = useMemo(
    () => (data && screen[0] ? paint(data, screen[0], palette) : undefined),
    [data, screen[0], palette],
  );
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const context = contextOf(canvas.current, screen);
    const [left, top] = toPixel(viewport, [window[0], window[3]]);
    const [right, bottom] = toPixel(viewport, [window[1], window[2]]);
    context.clearRect(0, 0, ...screen);
    if (bitmap) context.drawImage(bitmap, left, top, right - left, bottom - top);
  }, [bitmap, String([window, camera, screen])]);

  const handlers = useLatest(props.gestures && { ...props.gestures(viewport), screen });
  useLayoutEffect(() => {
    if (canvas.current && handlers())
      listenToGestures(canvas.current, handlers as () => GestureHandlers);
  }, []);
  const hover = useLatest((event: PointerEvent) => {
    const isHovering = event.type === "pointermove" && event.pointerType !== "touch";
    const pixel = pixelOf(event.currentTarget as Element, event);
    onHover?.(isHovering && !event.buttons ? toPlace(viewport, pixel) : undefined);
  });

  const shapes = props.marks?.(viewport) ?? [];
  const labels = data && screen[0] ? labelsOf(data, window, viewport, shapes) : [];
  const ring: Shape[] = pointer
    ? [{ kind: "disc", at: toPixel(viewport, pointer), radius: 4, label: "", isHollow: true }]
    : [];
  const layout = { ...viewport, labels, names: [], mapId: canvas, hasPercentages: false };
  const keys = props.gestures
    ? " Arrow keys pan, plus and minus zoom, Enter reads the centre."
    : "";
  return (
    <div class="stage square" data-tool={handlers()?.tool}>
      <canvas
        ref={canvas}
        tabIndex={props.gestures && 0}
        aria-label={`Map of ${name}.${keys}`}
        onPointerMove={(event) => hover()(event)}
        onPointerLeave={(event) => hover()(event)}
      />
      <div class="sight" />
      <svg class="overlay" aria-hidden="true">
        <Overlay layout={layout} shapes={[...shapes, ...ring]} palette={palette} />
      </svg>
      <SentenceList labels={labels} />
    </div>
  );
}

/** Label the roomiest regions from within, and then, if they are few, others beside a dot. */
function labelsOf(data: SquareData, window: Rect, viewport: Viewport, shapes: Shape[]): Label[] {
  const { camera, screen, scale } = viewport;
  const space = new FreeSpace(screen);
  for (const obstacle of obstaclesOf(shapes, screen)) space.take(obstacle);
  const labeller = new Labeller(space, viewport, "", true); // which may set a label in columns
  const most = (screen[0] * screen[1]) / (ROOM * scale ** 2);
  const narrowed = (rect: Rect, axis: number) => {
    const [low, high] = rect.slice(2 * axis);
    const pixel = (scale * (camera[2 * axis + 1] - camera[2 * axis])) / screen[axis];
    const spare = Math.max((high - low) / 2 - LARGEST[axis] * pixel, 0);
    return [low + spare, high - spare] as const;
  };
  const landmarks = data.rooms.map(([i, room]) => {
    const [whole, isFiller] = [rectOutOf(window, room), i === NO_SENTENCE];
    const text = isFiller
      ? OUTSIDE
      : (data.valid?.[i] === false ? "✗ " : "") + shown(data.texts[i]);
    const rect: Rect = [...narrowed(whole, 0), ...narrowed(whole, 1)];
    return { text, rect, isFiller, tokens: [], bits: Infinity };
  });
  const labels: Label[] = [];
  const waiting = landmarks.filter((landmark) => {
    const label = labels.length < 2 * most ? labeller.inside(landmark) : null;
    if (label) labels.push(label);
    return !label && !landmark.isFiller;
  });
  for (const landmark of waiting) {
    const label = labels.length < 0.7 * most ? labeller.place(landmark) : null;
    if (label) labels.push(label);
  }
  return labels;
}

/** The key of some squares that share their districts. `wrong` is what junk is called. */
export function SquareKey(props: { data: SquareData; wrong: string; isDark: boolean }) {
  const { data, wrong, isDark } = props;
  const palette: Palette = isDark ? DARK : LIGHT;
  const [ground, stripe] = junkOf(palette);
  const keys = data.key.map(([words, hue]) => [`${shown(words)} …`, fillOf(hue, 3, palette)]);
  keys.push(["other", fillOf(null, 3, palette)]);
  if (data.valid)
    keys.push([wrong, `repeating-linear-gradient(135deg, ${stripe} 0 1px, ${ground} 0 4px)`]);
  return (
    <ul class="square-key" aria-label="Districts">
      {keys.map(([text, background]) => (
        <li>
          <i style={{ background }} /> <bdi>{text}</bdi>
        </li>
      ))}
    </ul>
  );
}
