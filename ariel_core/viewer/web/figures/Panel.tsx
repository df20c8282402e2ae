// One space's picture. What a click finds stands below it, and so covers no dot.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useScreen } from "../canvas/hooks";
import { download } from "../panel/download";
import type { PanelData, PanelsData, Spot } from "./data";
import { type Marks, paint, picture, Scale } from "./paint";
import { byDistance, distance } from "./spots";

const REACH = 14; // pixels from the pointer to a dot that it lights
const SLIP = 5; // pixels that a click may move
const STEPS: Record<string, Spot> = {
  ArrowLeft: [-0.05, 0],
  ArrowRight: [0.05, 0],
  ArrowUp: [0, 0.05],
  ArrowDown: [0, -0.05],
  Enter: [0, 0],
};

interface Props {
  data: PanelsData;
  panel: PanelData;
  marks: Marks;
  drawsLine: boolean;
  isFull: boolean;
  onFull?: () => void;
  onHover: (row?: number) => void;
  onGesture: (kind: "pick" | "lasso", spots: Spot[]) => void;
  children: ComponentChildren;
}

export function Panel(props: Props) {
  const { data, panel, marks, drawsLine, isFull, onFull, onHover, onGesture } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const scale = new Scale(useScreen(canvas).screen, data.margin);
  const path = useRef<Spot[] | null>(null); // of the pointer, in pixels, while it is down
  const [drawn, setDrawn] = useState<Partial<Marks>>();

  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    const [width, height] = scale.size.map((side) => side * devicePixelRatio);
    Object.assign(context.canvas, { width, height });
    context.scale(devicePixelRatio, devicePixelRatio);
    paint(context, scale, panel, data.classes, { ...marks, ...drawn });
  });

  function gestureOf(pixels: Spot[]): ["pick" | "lasso", Spot[]] {
    const spots = pixels.map((pixel) => scale.spot(pixel));
    if (pixels.every((pixel) => distance(pixel, pixels[0]) < SLIP)) return ["pick", [spots[0]]];
    return drawsLine ? ["pick", [spots[0], spots[spots.length - 1]]] : ["lasso", spots];
  }

  function onPointerMove({ offsetX, offsetY }: PointerEvent): void {
    const pixel = [offsetX, offsetY];
    if (path.current) {
      path.current.push(pixel);
      const [kind, spots] = gestureOf(path.current);
      setDrawn({ [kind]: spots });
      return;
    }
    const alone = panel.groups.find(({ name }) => name === marks.only);
    const rows = marks.only ? (alone?.rows ?? []) : [...panel.places.keys()];
    const pixels = rows.map((row) => scale.pixel(panel.places[row]));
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
    const from = marks.pick?.at(-1) ?? [0.5, 0.5];
    onGesture("pick", [from.map((x, i) => Math.min(Math.max(x + step[i], 0), 1))]);
  }

  async function save(): Promise<void> {
    const blob = await picture(scale, panel, data.classes, marks);
    if (blob) download(`${panel.name}.png`, blob);
  }

  return (
    <section class="plot" aria-label={panel.name} style={{ "--model": panel.colour }}>
      <header>
        <b>{panel.name}</b>
        <span class="note hint">{panel.size}</span>
        <button type="button" title="Save this picture as a PNG file" onClick={save}>
          Save
        </button>
        {onFull && (
          <button type="button" onClick={onFull}>
            {isFull ? "Show all" : "Enlarge"}
          </button>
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
          path.current = [[event.offsetX, event.offsetY]];
        }}
        onPointerMove={onPointerMove}
        onPointerUp={() => end(true)}
        onPointerCancel={() => end(false)}
        onPointerLeave={() => onHover()}
        onKeyDown={onKeyDown}
      />
      <p class="note axes">
        → {panel.axes[0]} ↑ {panel.axes[1]}
        {panel.star && !scale.holds(panel.star) && <b> ★ is off the picture</b>}
      </p>
      {props.children}
    </section>
  );
}
