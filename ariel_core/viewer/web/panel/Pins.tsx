import { bitsOf, type Point } from "../exact/box";
import { decimalText } from "../exact/decimals";
import { count, shown } from "../text/format";
import { pinTyped, unpin, visit } from "../view/moves";
import { centreOf, dimOf, PIN_NAMES, type View } from "../view/view";
import { useReading, useViewer } from "./context";
import { MoveButton } from "./controls";
import { CsvButton } from "./download";
import { numbers } from "./PointPanel";
import { Form } from "./plain";

export function Pins({ view }: { view: View }) {
  const { store, ask } = useViewer();
  const row = async (pin: Point, i: number) => {
    const { text, cuts } = await ask(view.model, { kind: "read", point: pin.map(decimalText) });
    const bits = bitsOf(cuts.map(({ slab }) => slab));
    return [PIN_NAMES[i], text, Number(bits.toFixed(3)), `[${numbers(pin)}]`];
  };
  const rows = async () => [
    ["pin", "sentence", "bits", "point"],
    ...(await Promise.all(view.pins.map(row))),
  ];
  return (
    <>
      <ol class="rows" aria-label="Pins">
        {view.pins.map((pin, i) => (
          <PinRow view={view} pin={pin} name={PIN_NAMES[i]} />
        ))}
      </ol>
      {view.pins.length ? (
        <div class="row">
          <CsvButton name="pins" rows={rows} />
        </div>
      ) : (
        <p class="note">Click the map and press Pin, or type a point.</p>
      )}
      <Form
        class="row"
        onSubmit={(fields) =>
          store.request((now, engine) => pinTyped(now, engine, String(fields.get("point"))))
        }
      >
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

function PinRow({ view, pin, name }: { view: View; pin: Point; name: string }) {
  const { store } = useViewer();
  const { recent } = useReading(view.model, pin);
  const go = () =>
    store.request(async (now, ask) => (now.pins.includes(pin) ? visit(now, ask, pin) : now));
  return (
    <li>
      <span class="tag pin">{name}</span>
      <span class="text" dir="auto">
        {recent ? shown(recent.text) : "…"}
      </span>
      <button type="button" onClick={go}>
        Go
      </button>
      <MoveButton move={(now) => unpin(now, pin)}>Remove</MoveButton>
    </li>
  );
}
