// The parts that several figures have.

import type { ComponentChildren } from "preact";
import type { Pixel } from "../canvas/geometry";
import { Button } from "../panel/inputs";
import type { FigureProps, MarkerStyle } from "./data";

interface PlotProps extends Partial<Pick<FigureProps<never>, "choices" | "choose">> {
  name: string;
  colour: string;
  remark?: string;
  onSave?(): void;
  children: ComponentChildren;
}

/** One space's part of a figure, under its name. If it can `choose`, it can be shown alone. */
export function Plot({ name, colour, remark, onSave, choices, choose, children }: PlotProps) {
  const isFull = choices?.full === name;
  return (
    <section class="plot" aria-label={name} style={{ "--model": colour }}>
      <header>
        <b>{name}</b>
        <span class="note hint">{remark}</span>
        {onSave && (
          <Button class="link" title="Save this picture as a PNG file" onClick={onSave}>
            Save
          </Button>
        )}
        {choose && (
          <Button class="link" onClick={() => choose({ full: isFull ? "" : name })}>
            {isFull ? "Show all" : "Enlarge"}
          </Button>
        )}
      </header>
      {children}
    </section>
  );
}

/** Figures, each on a bar whose length is its share. */
export const Facts = ({ facts }: { facts: [name: string, figure: string, share: number][] }) => (
  <dl class="facts">
    {facts.map(([name, figure, share]) => (
      <div style={{ "--share": `${100 * share}%` }}>
        <dt>{name}</dt>
        <dd>{figure}</dd>
      </div>
    ))}
  </dl>
);

interface SliderProps {
  label: string;
  count: number;
  value: number; // from 0
  says: string; // what the value stands for
  onMove(value: number): void;
  onRest(value: number): void;
}

export const Slider = ({ label, count, value, says, onMove, onRest }: SliderProps) => (
  <label class="slider">
    <span>
      {label} <b>{says}</b>
    </span>
    <input
      type="range"
      max={count - 1}
      value={value}
      aria-valuetext={says}
      onInput={({ currentTarget }) => onMove(currentTarget.valueAsNumber)}
      onChange={({ currentTarget }) => onRest(currentTarget.valueAsNumber)}
    />
  </label>
);

/** The corners of each symbol, its turn, and how far every second corner is drawn in. */
const SYMBOLS: Record<string, [number, number, number]> = {
  circle: [16, 0, 1],
  "triangle-up": [3, 0, 1],
  "triangle-down": [3, 1 / 2, 1],
  diamond: [4, 0, 1],
  square: [4, 1 / 8, 1],
  pentagon: [5, 0, 1],
  hexagon: [6, 0, 1],
  star: [10, 0, 0.45],
  cross: [8, 0, 0.35],
  x: [8, 1 / 8, 0.35],
};

/** A marker, as SVG. */
export function marker(
  { symbol, colour }: Omit<MarkerStyle, "name">,
  radius: number,
  [x, y]: Pixel = [0, 0],
) {
  const [corners, turn, inner] = SYMBOLS[symbol];
  const points = Array.from({ length: corners }, (_, i) => {
    const angle = 2 * Math.PI * (i / corners + turn);
    const reach = radius * (corners > 10 ? 0.75 : 1) * (i % 2 ? inner : 1);
    return [x + reach * Math.sin(angle), y - reach * Math.cos(angle)];
  });
  return <polygon points={points.join(" ")} fill={colour} />;
}

/** An entry of a legend: a marker and its name. */
export const Entry = ({ style }: { style: MarkerStyle }) => (
  <>
    <svg class="swatch" viewBox="-8 -8 16 16" aria-hidden="true">
      {marker(style, 7.5)}
    </svg>
    <bdi>{style.name}</bdi>
  </>
);
