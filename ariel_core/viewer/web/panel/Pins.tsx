import { bitsOf, type Point, slabsOf } from "../exact/box";
import { decimalText } from "../exact/decimals";
import { count, shown } from "../text/format";
import { pinTyped, unpin, visit } from "../view/moves";
import { centreOf, dimOf, PIN_NAMES } from "../view/view";
import { useReading, useViewer } from "./context";
import { CsvButton } from "./download";
import { Button, Form, ListRow } from "./inputs";
import { MoveButton } from "./map-controls";
import { numbers } from "./PointPanel";

export function Pins() {
  const { store, ask, view } = useViewer();
  const row = async (pin: Point, i: number) => {
    const reading = await ask(view.model, { kind: "read", point: pin.map(decimalText) });
    return [
      PIN_NAMES[i],
      reading.text,
      Number(bitsOf(slabsOf(reading)).toFixed(3)),
      `[${numbers(pin)}]`,
    ];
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
      {view.pins.length ? (
        <CsvButton name="pins" rows={rows} />
      ) : (
        <p class="note">Click the map and press Pin, or type a point.</p>
      )}
      <Form class="row" onSubmit={submit}>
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
    <ListRow tag={name} text={recent ? shown(recent.text) : "…"}>
      <Button onClick={go}>Go</Button>
      <MoveButton move={(now) => unpin(now, pin)}>Remove</MoveButton>
    </ListRow>
  );
}
