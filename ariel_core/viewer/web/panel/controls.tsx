// Small parts that both the whole map and a page's maps have.

import type { ButtonHTMLAttributes } from "preact";
import { useRef, useState } from "preact/hooks";
import { zoomed } from "../canvas/camera";
import type { Ask, Reading } from "../engine/questions";
import type { Rect } from "../exact/plane";
import { shown } from "../text/format";
import { setWindow } from "../view/moves";
import type { View } from "../view/view";
import { useViewer } from "./context";
import { Alert, CloseButton } from "./plain";

export function Undo() {
  const { store } = useViewer();
  return (
    <button
      type="button"
      title="Take back the last change (Z)"
      disabled={!store.state.past.length}
      onClick={() => store.undo()}
    >
      Undo
    </button>
  );
}

type MoveProps = Pick<ButtonHTMLAttributes, "title" | "aria-label" | "class" | "children">;

export function MoveButton({ move, ...attributes }: MoveProps & { move(view: View): View }) {
  const { mover } = useViewer();
  return <button type="button" {...attributes} onClick={() => mover.move(move)} />;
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

/** All the moves of one slide are undone together. The knob does not wait for them. */
export function MoveSlider({ move, value, ...range }: SliderProps) {
  const { mover } = useViewer();
  const slide = useRef<{ start?: View }>({});
  const [ahead, setAhead] = useState<string>();

  async function slideTo(to: string): Promise<void> {
    const gesture = slide.current;
    setAhead(to);
    await mover.request(
      async (now, ask) => {
        gesture.start ??= now;
        return move(now, to, ask, gesture.start);
      },
      { topic: range.id, gesture },
    );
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
export function Nudges({ moves }: { moves: [sign: string, name: string, to: Rect][] }) {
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

export const Zoom = () => (
  <Nudges
    moves={[
      ["−", "Zoom out", zoomed([2, 2])],
      ["+", "Zoom in", zoomed([0.5, 0.5])],
    ]}
  />
);

/** The chosen point's sentence. It is there when empty too, so that a screen reader hears it come. */
export function ReadingStatus({ recent, isWaiting }: { recent?: Reading; isWaiting: boolean }) {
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
          {notice.kind === "dropped" && (
            <button type="button" onClick={() => store.undo()}>
              Undo that
            </button>
          )}
          <CloseButton what="message" onClick={() => store.dismiss()} />
        </Alert>
      )}
    </div>
  );
}
