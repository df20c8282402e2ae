// One random line in each space, as a strip with a segment for each sentence.

import { useState } from "preact/hooks";
import { clamp } from "../canvas/geometry";
import { shown } from "../text/format";
import type { FigureProps, StripsData } from "./data";
import { Slider } from "./parts";

export function Strips({ data, choices, choose }: FigureProps<StripsData>) {
  const [hover, setHover] = useState<number>();
  const within = (point: number) => clamp(Math.ceil(point), 1, data.points);
  const at = hover ?? within(Number(choices.at) || data.points / 2);
  function restAt(point: number): void {
    setHover(undefined);
    choose({ at: String(point) });
  }
  const pointUnder = ({ clientX, currentTarget }: MouseEvent) => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    return within(((clientX - left) / width) * data.points);
  };
  return (
    <>
      {data.strips.map(({ name, colour, remark, stretches }) => {
        const byPoint = stretches.flatMap((stretch) => Array(stretch[1]).fill(stretch));
        const [sentence, , isValid] = byPoint[at - 1];
        return (
          <section class="strip" aria-label={name}>
            <header>
              <b>{name}</b> <span class="note">{remark}</span>
            </header>
            <svg
              viewBox={`0 0 ${data.points} 2`}
              preserveAspectRatio="none"
              aria-hidden="true"
              onPointerMove={(event) => setHover(pointUnder(event))}
              onPointerLeave={() => setHover(undefined)}
              onPointerUp={(event) => restAt(pointUnder(event))}
            >
              {stretches.map((stretch, i) => {
                const [x, [, width, isGood]] = [byPoint.indexOf(stretch), stretch];
                const look = isGood ? { fill: colour } : { fill: "#9aa3ad", y: 1 };
                return <rect {...{ x, width, ...look }} height={2} opacity={i % 2 ? 0.55 : 1} />;
              })}
              <path
                d={`M${at - 0.5} 0v2`}
                stroke="var(--ink)"
                stroke-width={3}
                vector-effect="non-scaling-stroke"
              />
            </svg>
            <output dir="auto">
              {shown(sentence)} {!isValid && <span class="note">✗ {data.wrong}</span>}
            </output>
          </section>
        );
      })}
      <Slider
        label="Point"
        count={data.points}
        value={at - 1}
        says={`${at} of ${data.points}`}
        onMove={(i) => setHover(i + 1)}
        onRest={(i) => restAt(i + 1)}
      />
    </>
  );
}
