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
          <section class="strip" aria-label={name} style={{ "--model": colour }}>
            <header>
              <b>{name}</b> <span class="note">{remark}</span>
            </header>
            <div
              class="segments"
              onPointerMove={(event) => setHover(pointUnder(event))}
              onPointerLeave={() => setHover(undefined)}
              onPointerUp={(event) => restAt(pointUnder(event))}
            >
              {stretches.map(([, points, isGood]) => (
                <i style={{ flexGrow: points }} data-wrong={!isGood} />
              ))}
              <span class="cursor" style={{ left: `${(100 * (at - 0.5)) / data.points}%` }} />
            </div>
            <output dir="auto">
              {shown(sentence)} {!isValid && <span class="note">✗ {data.wrong}</span>}
            </output>
          </section>
        );
      })}
      <Slider
        count={data.points}
        value={at - 1}
        onMove={(i) => setHover(i + 1)}
        onRest={(i) => restAt(i + 1)}
      >
        Point {at} of {data.points}
      </Slider>
    </>
  );
}
