// One decoded square as a map: its regions, their labels, and any marks. It knows of no page.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useScreen } from "../../canvas/camera";
import { DARK, LIGHT } from "../../canvas/colours";
import { FreeSpace } from "../../canvas/free-space";
import {
  clamp,
  type Pixel,
  rectOutOf,
  toPixel,
  toPlace,
  type Viewport,
} from "../../canvas/geometry";
import { type GestureHandlers, listenToGestures, pixelOf } from "../../canvas/gestures";
import { obstaclesOf, type Shape } from "../../canvas/marks";
import { Overlay } from "../../canvas/Overlay";
import { contextOf } from "../../canvas/painter";
import { SentenceList } from "../../canvas/SentenceList";
import { type Label, Labeller } from "../../canvas/sentence-labels";
import { isInWindow, type Place, type Rect, UNIT, WHOLE } from "../../exact/plane";
import { useLatest } from "../../panel/hooks";
import { shown } from "../../text/format";
import { NO_SENTENCE, type SquareData, textAt, within } from "./data";
import { nameDistricts } from "./district-names";
import { fillOf, junkOf, paint } from "./painting";

export const OUTSIDE = "outside the cube";
const ROOM = 12_000; // square pixels to a label
const THUMBNAIL = 120; // pixels: a map so narrow has no text
const LARGEST_TYPE = 13; // pixels

interface Props {
  name: string;
  data?: SquareData;
  isDark: boolean;
  window?: Rect; // the part of the picture that `data` is of
  camera?: Rect; // the part that is on show
  painted?: Rect; // the part of `data` that is painted, in its own units. Less of it is sharper
  marks?(viewport: Viewport): Shape[]; // labels keep clear of them
  pointer?: Place; // a small ring, which moves no label
  gestures?(viewport: Viewport): Omit<GestureHandlers, "screen">;
  onHover?(place?: Place): void;
  children?: ComponentChildren; // laid over the map
}

export function Square(props: Props) {
  const { name, data, window = UNIT, camera = UNIT, painted = UNIT, pointer, onHover } = props;
  const palette = props.isDark ? DARK : LIGHT;
  const canvas = useRef<HTMLCanvasElement>(null);
  const { screen, scale } = useScreen(canvas);
  const viewport: Viewport = { window: WHOLE, camera, screen, scale };

  const bitmap = useMemo(
    () => (data && screen[0] ? paint(data, painted, screen[0], palette) : undefined),
    [data, String(painted), screen[0], palette],
  );
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const context = contextOf(canvas.current, screen);
    const rect = rectOutOf(window, painted);
    const [left, top] = toPixel(viewport, [rect[0], rect[3]]);
    const [right, bottom] = toPixel(viewport, [rect[1], rect[2]]);
    context.clearRect(0, 0, ...screen);
    if (bitmap) context.drawImage(bitmap, left, top, right - left, bottom - top);
  }, [bitmap, String([window, camera, screen])]);

  const handlers = useLatest(props.gestures && { ...props.gestures(viewport), screen });
  useLayoutEffect(() => {
    if (canvas.current && handlers())
      listenToGestures(canvas.current, handlers as () => GestureHandlers);
  }, []);
  const hover = (event: PointerEvent) => {
    const isHovering = event.type === "pointermove" && event.pointerType !== "touch";
    const pixel = pixelOf(event.currentTarget as Element, event);
    onHover?.(isHovering && !event.buttons ? toPlace(viewport, pixel) : undefined);
  };

  const shapes = props.marks?.(viewport) ?? [];
  const { labels, names } = useMemo(
    () =>
      data && screen[0] > THUMBNAIL
        ? textsOf(data, window, viewport, shapes)
        : { labels: [], names: [] },
    [data, JSON.stringify([window, camera, screen, scale, shapes])],
  );
  const ring: Shape[] = pointer
    ? [{ kind: "disc", at: toPixel(viewport, pointer), radius: 4, label: "", isHollow: true }]
    : [];
  const layout = { ...viewport, labels, names, mapId: canvas, hasPercentages: false };
  const keys = props.gestures
    ? " Arrow keys pan, plus and minus zoom, Enter reads the centre."
    : "";
  return (
    <div class="stage square" data-tool={handlers()?.tool}>
      <canvas
        ref={canvas}
        tabIndex={props.gestures && 0}
        aria-label={`Map of ${name}.${keys}`}
        onPointerMove={hover}
        onPointerLeave={hover}
      />
      <div class="sight" />
      <svg class="overlay" aria-hidden="true">
        <Overlay layout={layout} shapes={[...shapes, ...ring]} palette={palette} />
      </svg>
      <SentenceList labels={labels} />
      {props.children}
    </div>
  );
}

/** Name the districts, and label the roomiest regions: from within or, if few fit, beside a dot. */
function textsOf(data: SquareData, window: Rect, viewport: Viewport, shapes: Shape[]) {
  const { screen, scale } = viewport;
  const space = new FreeSpace(screen);
  for (const obstacle of obstaclesOf(shapes, screen)) space.take(obstacle);
  const labeller = new Labeller(space, viewport, "", true, LARGEST_TYPE); // with labels in columns
  const most = Math.floor((screen[0] * screen[1]) / (ROOM * scale ** 2));
  const landmarks = data.rooms.map(([i, room]) => {
    const [rect, isJunk] = [rectOutOf(window, room), data.valid?.[i] === false];
    const sentence = i === NO_SENTENCE ? OUTSIDE : shown(data.texts[i]);
    const text = (isJunk ? `✗\u00a0${sentence}` : sentence).replace(/ (?=[.,?!])/g, "\u00a0");
    const isFiller = isJunk || i === NO_SENTENCE;
    return { text, rect, isFiller, tokens: [], bits: Infinity };
  });
  const labels: Label[] = [];
  const waiting = landmarks.filter((landmark) => {
    const label = labels.length < most ? labeller.inside(landmark) : null;
    if (label) labels.push(label);
    return !label && landmark.text !== OUTSIDE;
  });
  const hueAt = (pixel: Pixel) => {
    const place = within(window, toPlace(viewport, pixel));
    const text = isInWindow(place) ? textAt(data, place) : NO_SENTENCE;
    return data.valid?.[text] === false ? null : (data.hues[text] ?? null);
  };
  const size = Math.round(clamp(screen[0] / 30, 10 * scale, 16 * scale));
  const said = labels.map(({ landmark }) => landmark.text.replace(/\s[.?!]$/, ""));
  const unsaid = data.key.filter(([words]) => !said.includes(words));
  const names = nameDistricts(unsaid, hueAt, space, screen[0], size);
  for (const landmark of waiting) {
    const label = labels.length < 0.25 * most ? labeller.place(landmark) : null;
    if (label) labels.push(label);
  }
  return { labels, names };
}

/** The key of some squares that share their districts. `wrong` is what junk is called. */
export function SquareKey(props: { squares: SquareData[]; wrong?: string; isDark: boolean }) {
  const { squares, wrong = "" } = props;
  const palette = props.isDark ? DARK : LIGHT;
  const [ground, stripe] = junkOf(palette);
  const keys = (squares[0]?.key ?? []).map(([words, hue]) => [
    `${shown(words)} …`,
    fillOf(hue, 3, palette),
  ]);
  if (
    squares.some(({ hues, valid }) => hues.some((hue, i) => hue === null && valid?.[i] !== false))
  )
    keys.push(["other", fillOf(null, 3, palette)]);
  if (squares.some(({ valid }) => valid?.includes(false)))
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
