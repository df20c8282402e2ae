// Controls that move a map or report on it.

import { useRef, useState } from "preact/hooks";
import { zoomed } from "../canvas/geometry";
import type { Ask, Reading } from "../engine/questions";
import type { Rect } from "../exact/plane";
import { shown } from "../text/format";
import { setWindow } from "../view/moves";
import { type Panel, panelOf, type View } from "../view/view";
import { type Answer, useViewer } from "./context";
import { Alert, Button, type ButtonProps, CloseButton } from "./inputs";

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

/** A button that opens the first of some tabs, or closes the side panel if it shows one of them. */
export function PanelButton({ tabs, ...attributes }: ButtonProps & { tabs: Panel[] }) {
  const { store, view } = useViewer();
  const isOpen = tabs.includes(panelOf(view));
  const toggle = () => store.showPanel(isOpen ? "closed" : tabs[0]);
  return <Button {...attributes} aria-expanded={isOpen} onClick={toggle} />;
}

interface SliderProps {
  id: string;
  min: number;
  max: number;
  step: number;
  value: number;
  /** `start` is the view in which the slider was taken hold of. */
  move(view: View, to: string, ask: Ask, start: View): View | Promise<View>;
}

/** A slider whose moves in one slide are undone together. Its knob does not wait for them. */
export function MoveSlider({ move, value, ...range }: SliderProps) {
  const { mover } = useViewer();
  const slide = useRef<{ start?: View }>({});
  const [ahead, setAhead] = useState<string>();

  async function slideTo(to: string): Promise<void> {
    const gesture = slide.current;
    setAhead(to);
    const slid = async (now: View, ask: Ask) => {
      gesture.start ??= now;
      return move(now, to, ask, gesture.start);
    };
    await mover.request(slid, { topic: range.id, gesture });
    setAhead((now) => (now === to ? undefined : now));
  }

  return (
    <input
      type="range"
      {...range}
      value={ahead ?? value}
      onInput={({ currentTarget }) => slideTo(currentTarget.value)}
      onChange={() => {
        slide.current = {};
      }}
    />
  );
}

/** Buttons that each make a rectangle of the window the new window. */
export function WindowButtons({ moves }: { moves: WindowMove[] }) {
  return (
    <span class="group">
      {moves.map(([sign, name, to]) => (
        <MoveButton title={name} aria-label={name} move={(view) => setWindow(view, to)}>
          {sign}
        </MoveButton>
      ))}
    </span>
  );
}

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
