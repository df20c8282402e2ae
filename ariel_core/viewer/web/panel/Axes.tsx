// Turning and moving the slice.

import { useMemo } from "preact/hooks";
import { decision } from "../canvas/axis-captions";
import { coordinate } from "../exact/decimals";
import { isOnPlane } from "../exact/plane";
import { percent } from "../text/format";
import { setAxis, setCoordinate } from "../view/moves";
import { dimOf, type View } from "../view/view";
import { useAbout, useReading, useViewer } from "./context";
import { MoveSlider } from "./controls";

const MOST_SLIDERS = 24;
const SLOW_LOOK_AHEAD = 16; // tokens that a slow model decodes to name the axes

export function Axes({ view }: { view: View }) {
  const { store } = useViewer();
  const { model, plane, point } = view;
  const about = useAbout(model);
  const pivot = point && isOnPlane(plane, point) ? point : dimOf(view) > 2 ? plane.anchor : null;
  const { recent } = useReading(
    model,
    about ? pivot : null,
    about?.isSlow ? SLOW_LOOK_AHEAD : undefined,
  );

  const roles = useMemo(
    () =>
      plane.anchor.map((_, axis) => {
        const slab = recent?.cuts[axis]?.slab;
        const chance = slab ? `${percent(slab[2] / slab[3])} likely, ` : "";
        return `${about ? decision(axis, about, recent) : ""} (${chance}axis ${axis})`;
      }),
    [dimOf(view), about, recent],
  );
  const options = useMemo(
    () => [0, 1].map(() => roles.map((role, axis) => <option value={axis}>{role}</option>)),
    [roles],
  );
  const hidden = [...roles.keys()].filter((axis) => !plane.axes.includes(axis));
  const turn = (side: number, axis: number) =>
    store.request(async (now, ask) =>
      dimOf(now) === dimOf(view) ? setAxis(now, ask, side, axis) : now,
    );

  return (
    <>
      {plane.axes.map((axis, side) => (
        <div class="setting">
          <label for={`side${side}`}>{side ? "Up" : "Across"}</label>
          <select
            id={`side${side}`}
            value={axis}
            onChange={({ currentTarget }) => turn(side, Number(currentTarget.value))}
          >
            {options[side]}
          </select>
        </div>
      ))}
      {hidden.length > 0 && (
        <details>
          <summary>Other axes</summary>
          <p class="note">
            The map is a slice of the cube. These coordinates say where it is cut. To set them all
            exactly, type a point under Pins.
          </p>
          {hidden.slice(0, MOST_SLIDERS).map((axis) => (
            <label key={axis} for={`axis${axis}`}>
              {roles[axis]}
              <MoveSlider
                id={`axis${axis}`}
                min={0}
                max={1}
                step={0.001}
                value={plane.anchor[axis].toNumber()}
                move={(now, to) => setCoordinate(now, axis, coordinate(to))}
              />
            </label>
          ))}
        </details>
      )}
    </>
  );
}
