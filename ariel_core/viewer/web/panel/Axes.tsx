// The number of axes, and turning and moving the slice.

import { useMemo } from "preact/hooks";
import { describeCut, SLOW_LOOK_AHEAD } from "../canvas/Axis";
import { coordinate } from "../exact/decimals";
import { isOnPlane } from "../exact/plane";
import { percent } from "../text/format";
import { setAxis, setCoordinate, setDim } from "../view/moves";
import { dimOf } from "../view/view";
import { useReading, useViewer } from "./context";
import { Select } from "./inputs";
import { MoveSlider, WholeNumber } from "./map-controls";

const MOST_SLIDERS = 24;

export function Axes() {
  const { store, view, about } = useViewer();
  const { model, plane, point } = view;
  const pivot = point && isOnPlane(plane, point) ? point : dimOf(view) > 2 ? plane.anchor : null;
  const length = about?.isSlow ? SLOW_LOOK_AHEAD : undefined;
  const { recent } = useReading(model, about ? pivot : null, length);

  const roles = useMemo(
    () =>
      plane.anchor.map((_, axis) => {
        const slab = recent?.cuts[axis]?.slab;
        const chance = slab ? `${percent(slab[2] / slab[3])} likely, ` : "";
        return `${about ? describeCut(axis, about, recent) : ""} (${chance}axis ${axis})`;
      }),
    [dimOf(view), about, recent],
  );
  const hidden = [...roles.keys()].filter((axis) => !plane.axes.includes(axis));
  const turn = (side: number, axis: number) =>
    store.request(async (now, ask) =>
      dimOf(now) === dimOf(view) ? setAxis(now, ask, side, axis) : now,
    );
  const menu = (axis: number, side: number) => (
    <Select
      label={side ? "Up" : "Across"}
      value={String(axis)}
      options={roles.map((role, each) => [String(each), role])}
      onChange={(each) => turn(side, Number(each))}
    />
  );
  const menus = useMemo(() => plane.axes.map(menu), [roles, plane.axes]); // each has d options

  return (
    <>
      <WholeNumber label="Dimension d" value={dimOf(view)} move={setDim} />
      {menus}
      {hidden.length > 0 && (
        <details>
          <summary>Other axes</summary>
          <p class="note">
            The map is a slice of the cube. These coordinates say where it is cut. To set them all
            exactly, type a point under Pins.
          </p>
          {hidden.slice(0, MOST_SLIDERS).map((axis) => (
            <MoveSlider
              label={roles[axis]}
              min={0}
              max={1}
              step={0.001}
              value={plane.anchor[axis].toNumber()}
              move={(now, to) => setCoordinate(now, axis, coordinate(to))}
            />
          ))}
        </details>
      )}
    </>
  );
}
