// What all pictures are drawn on: bitmaps, marks and labels one over the other, with the gestures.

import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Rect } from "../exact/plane";
import { useLatest } from "../panel/hooks";
import type { Palette } from "./colours";
import { type Pixel, toPixel, type Viewport } from "./geometry";
import { type Gestures, listenToGestures } from "./gestures";
import type { Shape } from "./marks";
import { NO_TEXT, Overlay, type Texts } from "./Overlay";
import { contextOf } from "./painter";
import type { Label } from "./sentence-labels";
import { FAMILY, LEADING } from "./typesetting";

export type Bitmap = { image: OffscreenCanvas; rect: Rect };

interface Props {
  name: string; // for a screen reader
  canvas: RefObject<HTMLCanvasElement | null>;
  viewport: Viewport;
  palette: Palette;
  bitmaps?: Bitmap[];
  drawing?: ComponentChildren; // SVG, in place of bitmaps
  shapes: readonly Shape[];
  texts?: Texts;
  chosen?: string; // the sentence whose label stands out
  gestures?: Gestures;
  onKeyDown?(event: KeyboardEvent): void;
  isFaded?: boolean;
  children?: ComponentChildren; // laid over the picture
}

export function Stage(props: Props) {
  const { canvas, viewport, bitmaps, gestures, texts = NO_TEXT } = props;
  useLayoutEffect(() => {
    if (canvas.current && bitmaps) show(canvas.current, bitmaps, viewport);
  }, [bitmaps, viewport]);

  const [sketch, setSketch] = useState<Pixel[]>();
  const latest = useLatest(gestures ?? {});
  useLayoutEffect(() => {
    if (canvas.current && gestures) listenToGestures(canvas.current, latest, setSketch);
  }, []);
  const sketched: Shape[] = sketch ? [{ kind: "line", corners: sketch }] : [];
  const keys = gestures?.move
    ? " Arrow keys pan, plus and minus zoom, Enter reads the centre."
    : "";
  return (
    <div class="stage" data-tool={gestures?.tool} data-faded={props.isFaded}>
      <canvas
        ref={canvas}
        tabIndex={gestures && 0}
        role={gestures && "application"}
        aria-label={props.name + keys}
        onKeyDown={props.onKeyDown}
      />
      <div class="sight" />
      <svg class="overlay" aria-hidden="true">
        {props.drawing}
        <Overlay {...texts} shapes={[...props.shapes, ...sketched]} palette={props.palette} />
      </svg>
      {props.texts && (
        <ul class="labels" aria-label="Sentences in view">
          {texts.labels.map((label) => drawLabel(label, props.chosen))}
        </ul>
      )}
      {props.children}
    </div>
  );
}

function show(canvas: HTMLCanvasElement, bitmaps: Bitmap[], viewport: Viewport): void {
  const context = contextOf(canvas, viewport.screen);
  context.clearRect(0, 0, ...viewport.screen);
  for (const { image, rect } of bitmaps) {
    const [left, top] = toPixel(viewport, [rect[0], rect[3]]);
    const [right, bottom] = toPixel(viewport, [rect[1], rect[2]]);
    context.imageSmoothingEnabled = image.width !== canvas.width; // else it is sharp, or in motion
    context.drawImage(image, left, top, right - left, bottom - top);
  }
}

/** A label as an item of a list. A screen reader also hears the words that "…" stands for. */
function drawLabel(label: Label, chosen?: string) {
  const { sentence, lines, bounds, size, isUpright, isFiller } = label;
  const [x, y] = [bounds.x, isUpright ? bounds.y + bounds.height : bounds.y].map(Math.round);
  const style = {
    transform: `translate(${x}px, ${y}px)${isUpright ? " rotate(-90deg)" : ""}`,
    width: `${Math.ceil(isUpright ? bounds.height : bounds.width)}px`,
    font: `${size}px / ${LEADING} ${FAMILY}`,
  };
  return (
    <li
      key={sentence}
      dir="auto"
      class={sentence === chosen ? "chosen" : isFiller ? "filler" : ""}
      aria-label={lines.join().includes("…") ? sentence : undefined}
      data-has-dot={Boolean(label.dot)}
      style={style}
    >
      {lines.map((line) => (
        <span class="line">{line}</span>
      ))}
    </li>
  );
}
