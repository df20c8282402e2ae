// One space's picture. What a click finds stands below it, and so covers no dot.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useScreen } from "../canvas/camera";
import { clamp, distance, type Pixel, toPixel, toPlace } from "../canvas/geometry";
import { pixelOf, SLOP } from "../canvas/gestures";
import { contextOf } from "../canvas/painter";
import type { Place } from "../exact/plane";
import { download } from "../panel/download";
import { Button } from "../panel/inputs";
import type { PanelData, PanelsData } from "./data";
import { type Highlights, isInSight, type Plot, paint, savedPlot } from "./scatter-painting";
import { byDistance, isStraight } from "./selection";

const REACH = 14; // pixels from the pointer to a dot that it lights
const STEPS: Record<string, Place> = {
  ArrowLeft: [-0.05, 0],
  ArrowRight: [0.05, 0],
  ArrowUp: [0, 0.05],
  ArrowDown: [0, -0.05],
  Enter: [0, 0],
};

interface Props {
  data: PanelsData;
  panel: PanelData;
  marks: Highlights;
  isFull: boolean;
  onFull?: () => void;
  onHover: (row?: number) => void;
  onGesture: (kind: "pick" | "lasso", places: Place[]) => void;
  children: ComponentChildren;
}

export function Scatter(props: Props) {
  const { data, panel, marks, isFull, onFull, onHover, onGesture } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [low, high] = [-data.margin, 1 + data.margin];
  const { screen } = useScreen(canvas);
  const plot: Plot = { camera: [low, high, low, high], screen, panel, styles: data.classes, marks };
  const path = useRef<Pixel[] | null>(null); // of the pointer, while it is down
  const [drawn, setDrawn] = useState<Partial<Highlights>>();

  useLayoutEffect(() => {
    if (!canvas.current) return;
    paint(contextOf(canvas.current, screen), { ...plot, marks: { ...marks, ...drawn } });
  });

  function gestureOf(pixels: Pixel[]): ["pick" | "lasso", Place[]] {
    const places = pixels.map((pixel) => toPlace(plot, pixel));
    if (pixels.every((pixel) => distance(pixel, pixels[0]) < SLOP)) return ["pick", [places[0]]];
    return isStraight(pixels)
      ? ["pick", [places[0], places[places.length - 1]]]
      : ["lasso", places];
  }

  function onPointerMove(event: PointerEvent): void {
    const pixel = pixelOf(event.currentTarget as Element, event);
    if (path.current) {
      path.current.push(pixel);
      const [kind, places] = gestureOf(path.current);
      setDrawn({ [kind]: places });
      return;
    }
    const alone = panel.groups.find(({ name }) => name === marks.only);
    const rows = marks.only ? (alone?.rows ?? []) : [...panel.places.keys()];
    const pixels = rows.map((row) => toPixel(plot, panel.places[row]));
    const [i] = byDistance(pixels, pixel);
    onHover(i !== undefined && distance(pixels[i], pixel) < REACH ? rows[i] : undefined);
  }

  function end(isMeant: boolean): void {
    if (path.current && isMeant) onGesture(...gestureOf(path.current));
    path.current = null;
    setDrawn(undefined);
    onHover();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const [x, y] = marks.pick?.at(-1) ?? [0.5, 0.5];
    onGesture("pick", [[clamp(x + step[0]), clamp(y + step[1])]]);
  }

  async function save(): Promise<void> {
    const blob = await savedPlot(plot);
    if (blob) download(`${panel.name}.png`, blob);
  }

  return (
    <section class="plot" aria-label={panel.name} style={{ "--model": panel.colour }}>
      <header>
        <b>{panel.name}</b>
        <span class="note hint">{panel.size}</span>
        <Button class="link" title="Save this picture as a PNG file" onClick={save}>
          Save
        </Button>
        {onFull && (
          <Button class="link" onClick={onFull}>
            {isFull ? "Show all" : "Enlarge"}
          </Button>
        )}
      </header>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label={`${panel.name}. The arrow keys move the place that is read.`}
        data-lit={marks.lit.join()}
        onPointerDown={(event) => {
          if (event.button) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          path.current = [pixelOf(event.currentTarget, event)];
        }}
        onPointerMove={onPointerMove}
        onPointerUp={() => end(true)}
        onPointerCancel={() => end(false)}
        onPointerLeave={() => onHover()}
        onKeyDown={onKeyDown}
      />
      <p class="note axes">
        → {panel.axes[0]} ↑ {panel.axes[1]}
        {panel.star && !isInSight(plot, panel.star) && <b> ★ is off the picture</b>}
      </p>
      {props.children}
    </section>
  );
}
