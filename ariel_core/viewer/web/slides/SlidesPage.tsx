// The page on which a lecturer pastes links, beside the steps of the guided tour if there is one.

import { Button } from "../panel/inputs";
import { TextPage } from "../panel/TextPage";
import type { Slide } from "./parsing";

let typed = ""; // it outlives a visit to another page

interface Props {
  list: string | null; // the one that the address holds
  tour?: readonly Slide[];
  example: string; // the address of a view
  remark: string; // on where the list is kept
  onInput(list: string): void;
  onPlay(list: string): void;
  onTour?(step: number): void;
}

/** The list that the address holds, or else the latest one that was typed or played. */
export function latestList(inAddress: string | null): string {
  typed = inAddress ?? typed;
  return typed;
}

export function SlidesPage({ list, tour, example, remark, onInput, onPlay, onTour }: Props) {
  return (
    <div class="slides-page columns">
      {tour && (
        <section class="typing">
          <h1>A guided tour</h1>
          <p>Each step opens a live view: click and zoom as you go. A clicker's keys work too.</p>
          <Button class="primary" onClick={() => onTour?.(1)}>
            Start the tour
          </Button>
          <ol>
            {tour.map(({ title }, i) => (
              <li>
                <Button class="link" onClick={() => onTour?.(i + 1)}>
                  {title}
                </Button>
              </li>
            ))}
          </ol>
        </section>
      )}
      <TextPage
        title="Your own slides"
        label="Links"
        initial={latestList(list)}
        example={`The whole language ${example}`}
        action={() => "Play"}
        onInput={(text) => {
          typed = text;
          onInput(text);
        }}
        onSubmit={onPlay}
      >
        Set up any view, copy its address, and paste one on each line. Words beside a link are its
        title, and lines above it its text. {remark}
      </TextPage>
    </div>
  );
}
