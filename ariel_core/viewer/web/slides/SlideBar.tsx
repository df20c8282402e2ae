import { useAbortable, useLatest } from "../panel/hooks";
import { Button } from "../panel/inputs";
import { listenToClicker } from "./clicker";
import type { Slide } from "./parsing";

interface Props {
  slides: readonly Slide[];
  step: number; // from 1
  onTurn(by: number): void;
  onEnd(): void;
}

export function SlideBar({ slides, step, onTurn, onEnd }: Props) {
  const { title, words } = slides[step - 1];
  const latest = useLatest(onTurn);
  useAbortable([], (signal) => listenToClicker((by) => latest()(by), signal));
  return (
    <div class="slide">
      <output aria-label="Slide">
        <span class="note">
          {step}/{slides.length}
        </span>{" "}
        <b>{title}</b> {words}
      </output>
      <Button disabled={step === 1} onClick={() => onTurn(-1)}>
        Back
      </Button>
      <Button class="primary" disabled={step === slides.length} onClick={() => onTurn(1)}>
        Next
      </Button>
      <Button onClick={onEnd}>End</Button>
    </div>
  );
}
