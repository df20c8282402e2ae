// Controls that move a map or report on it.

import { useId, useRef } from "preact/hooks";
import { zoomed } from "../canvas/geometry";
import type { Ask, Reading } from "../engine/questions";
import type { Rect } from "../exact/plane";
import { shown } from "../text/format";
import { quoted, Refusal } from "../text/refusal";
import { setWindow } from "../view/moves";
import { type Panel, panelOf, type View } from "../view/view";
import { type Answer, useViewer } from "./context";
import { useAhead } from "./hooks";
import { Alert, Button, type ButtonProps, CloseButton, Field } from "./inputs";

export function Undo() {
  const { store } = useViewer();
  const isEmpty = !store.state.past.length;
  return (
    <Button title="Take back the last change (Z)" disabled={isEmpty} onClick={() => store.undo()}>
      Undo
    </Button>
  );
}

export function MoveButton({ move, ...attributes }: ButtonProps & { move(view: View): View }) {
  const { mover } = useViewer();
  return <Button {...attributes} onClick={() => mover.move(move)} />;
}

/** A button that opens a tab, or closes the side panel if it shows that tab or one `among` these. */
export function PanelButton({
  tab,
  among = {},
  ...props
}: ButtonProps & { tab: Panel; among?: object }) {
  const { store, view } = useViewer();
  const isOpen = panelOf(view) === tab || panelOf(view) in among;
  const toggle = () => store.showPanel(isOpen ? "closed" : tab);
  return <Button {...props} aria-expanded={isOpen} onClick={toggle} />;
}

interface SliderProps extends Record<"min" | "max" | "step" | "value", number> {
  label: string;
  /** `start` is the view in which the slider was taken hold of. */
  move(view: View, to: string, ask: Ask, start: View): View | Promise<View>;
}

/** A slider whose moves in one slide are undone together. Its knob does not wait for them. */
export function MoveSlider({ label, move, value, ...range }: SliderProps) {
  const [{ mover }, topic, slide] = [useViewer(), useId(), useRef<{ start?: View }>({})];
  const [shown, showUntil] = useAhead(String(value));

  function slideTo(to: string): void {
    const gesture = slide.current;
    const slid = async (now: View, ask: Ask) => {
      gesture.start ??= now;
      return move(now, to, ask, gesture.start);
    };
    showUntil(to, mover.request(slid, { topic, gesture }));
  }

  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="range"
        {...range}
        value={shown}
        onInput={({ currentTarget }) => slideTo(currentTarget.value)}
        onChange={() => (slide.current = {})}
      />
      <small>{Number(Number(shown).toPrecision(3))}</small>
    </label>
  );
}

interface NumberProps {
  label: string;
  placeholder?: string;
  value: number | null;
  move(view: View, ask: Ask, to: number): Promise<View>;
}

/** A field for a whole number. An empty one gives 0. */
export function WholeNumber({ value, move, ...field }: NumberProps) {
  const { mover } = useViewer();
  const commit = (text: string) =>
    mover.request(async (now, ask) => {
      if (/^\s*\d*\s*$/.test(text)) return move(now, ask, Number(text));
      throw new Refusal(`${field.label} must be a whole number, not ${quoted(text)}.`);
    });
  return <Field {...field} inputMode="numeric" value={String(value ?? "")} onCommit={commit} />;
}

/** Buttons that each make a rectangle of the window the new window. */
export const windowButtons = (moves: WindowMove[]) => (
  <span class="group">
    {moves.map(([sign, name, to]) => (
      <MoveButton title={name} aria-label={name} move={(view) => setWindow(view, to)}>
        {sign}
      </MoveButton>
    ))}
  </span>
);

export type WindowMove = [sign: string, name: string, to: Rect];

export const ZOOMS: WindowMove[] = [
  ["−", "Zoom out", zoomed([2, 2])],
  ["+", "Zoom in", zoomed([0.5, 0.5])],
];

/** The chosen point's sentence. It is there even if empty, so a screen reader hears it come. */
export function ReadingStatus({ recent, isWaiting }: Answer<Reading>) {
  const text = recent?.text ? shown(recent.text) : "";
  return (
    <output
      class="reading"
      aria-label="Reading"
      aria-busy={isWaiting}
      dir="auto"
      title={text}
      data-long={text.length > 60}
      data-empty={recent && !text ? shown("") : undefined}
    >
      {text}
    </output>
  );
}

/** Why a move was refused, what one dropped, and whether Python is away. */
export function Notices() {
  const { store, trouble } = useViewer();
  const { notice, waiting, view } = store.state;
  return (
    <div class="notices">
      {trouble && <Alert kind="trouble">{trouble}</Alert>}
      {!trouble && (waiting > 0 || !view) && !notice && (
        <p class="toast patient">Waiting for the model.</p>
      )}
      {notice && (
        <Alert kind={notice.kind}>
          <span>{notice.text}</span>
          {notice.kind === "dropped" && <Button onClick={() => store.undo()}>Undo that</Button>}
          <CloseButton what="message" onClick={() => store.dismiss()} />
        </Alert>
      )}
    </div>
  );
}
