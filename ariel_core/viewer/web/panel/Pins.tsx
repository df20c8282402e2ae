import { bitsOf, type Point, samePoint, slabsOf } from "../exact/box";
import { decimalText } from "../exact/decimals";
import { count, shown } from "../text/format";
import { pin, pinTyped, unpin, visit } from "../view/moves";
import { centreOf, dimOf, PIN_NAMES, type View } from "../view/view";
import { useReading, useViewer } from "./context";
import { CsvButton } from "./download";
import { Form, ListRow } from "./inputs";
import { MoveButton } from "./map-controls";

export const numbers = (point: Point): string => point.map(decimalText).join(", ");

/** Pins the chosen point, if there is one, or takes its pin away. */
export function PinButton() {
  const { point, pins } = useViewer().view;
  if (!point) return null;
  const isPinned = pins.some((other) => samePoint(other, point));
  const move = isPinned ? (now: View) => unpin(now, point) : pin;
  return <MoveButton move={move}>{isPinned ? "Unpin" : "Pin"}</MoveButton>;
}

export function Pins() {
  const { store, ask, view } = useViewer();
  const row = async (pin: Point, i: number) => {
    const reading = await ask(view.model, { kind: "read", point: pin.map(decimalText) });
    const bits = Number(bitsOf(slabsOf(reading)).toFixed(3));
    return [PIN_NAMES[i], reading.text, bits, `[${numbers(pin)}]`];
  };
  const rows = async () => [
    ["pin", "sentence", "bits", "point"],
    ...(await Promise.all(view.pins.map(row))),
  ];
  const submit = (fields: FormData) =>
    store.request((now, engine) => pinTyped(now, engine, String(fields.get("point"))));
  return (
    <>
      <ol class="rows" aria-label="Pins">
        {view.pins.map((pin, i) => (
          <PinRow pin={pin} name={PIN_NAMES[i]} />
        ))}
      </ol>
      <div class="row">
        <PinButton />
        {view.pins.length > 0 && <CsvButton name="pins" rows={rows} />}
      </div>
      <Form class="field" onSubmit={submit}>
        <input
          type="text"
          name="point"
          aria-label={`A point: ${count(dimOf(view), "number")} from 0 to 1`}
          placeholder={numbers(centreOf(view).slice(0, 8))}
        />
        <button type="submit">Go there and pin it</button>
      </Form>
    </>
  );
}

function PinRow({ pin, name }: { pin: Point; name: string }) {
  const { store, view } = useViewer();
  const { recent } = useReading(view.model, pin);
  const go = () =>
    store.request(async (now, ask) => (now.pins.includes(pin) ? visit(now, ask, pin) : now));
  return (
    <ListRow tag={name} text={recent ? shown(recent.text) : "…"} onClick={go}>
      <MoveButton move={(now) => unpin(now, pin)}>Remove</MoveButton>
    </ListRow>
  );
}
