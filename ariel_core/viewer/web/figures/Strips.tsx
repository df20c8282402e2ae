// One random line in each space, as a strip with a segment for each sentence.

import { useState } from "preact/hooks";
import { clamp } from "../canvas/geometry";
import { shown } from "../text/format";
import type { FigureProps, StripsData } from "./data";

export function Strips({ data, choices, choose }: FigureProps<StripsData>) {
  const [hover, setHover] = useState<number>();
  const within = (point: number) => clamp(Math.ceil(point), 1, data.points);
  const chosen = within(Number(choices.at) || data.points / 2);
  const at = hover ?? chosen;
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
              onPointerUp={(event) => choose({ at: String(pointUnder(event)) })}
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
      <label class="along">
        <span class="note">
          Point {at} of {data.points}
        </span>
        <input
          type="range"
          min={1}
          max={data.points}
          value={at}
          onInput={({ currentTarget }) => setHover(currentTarget.valueAsNumber)}
          onChange={({ currentTarget }) => {
            setHover(undefined);
            choose({ at: currentTarget.value });
          }}
        />
      </label>
    </>
  );
}
