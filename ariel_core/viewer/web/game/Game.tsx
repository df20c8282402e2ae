// The game's page: a map with an outline, the latest clue above it, and all the guesses beside it.

import { useMemo, useRef } from "preact/hooks";
import type { Mark } from "../canvas/marks";
import { Pane } from "../canvas/Pane";
import type { Snapshot } from "../canvas/picture";
import { bitsOf, cutCube, type Point, shortCentre } from "../exact/box";
import { useReading, useViewer } from "../panel/context";
import { Notices } from "../panel/controls";
import { Field } from "../panel/Field";
import { Select } from "../panel/plain";
import { Share } from "../panel/Share";
import { count, shown } from "../text/format";
import { frame } from "../view/framing";
import type { Offer, View } from "../view/view";
import type { Guess, Round } from "./round";

const ROOM = [1.25, 1.25];
const ARROWS = { left: "←", right: "→", down: "↓", up: "↑" };

interface Props {
  view: View;
  round: Round;
  offers: readonly Offer[];
}

export function Game({ view, round, offers }: Props) {
  const { store, ask } = useViewer();
  const maps = useRef<(Snapshot | undefined)[]>([undefined]).current;
  const { model, number, guesses, isOver } = round;
  const marks = useMemo(() => marksOf(round), [round, guesses.length, isOver]);

  const play = (name: string, game: string) =>
    store.visit(new URLSearchParams({ model: name, game: game.trim() }));
  const zoom = () => store.move((now) => ({ ...now, window: frame(round.outline, [0, 1], ROOM) }));
  const guess = (point: Point) =>
    round.guess(ask, point).then(
      () => store.refresh(),
      (error) => store.report(error),
    );

  function giveUp(): void {
    round.isGivenUp = true;
    zoom();
    store.refresh();
  }

  return (
    <>
      <div class="toolbar">
        <button type="button" class="primary" onClick={zoom}>
          Zoom to the outline
        </button>
        <button type="button" disabled={isOver} onClick={giveUp}>
          Give up
        </button>
        <span class="hint" />
        <Select
          label="Model"
          value={model.name}
          options={offers.map(({ name }) => [name, name])}
          onChange={(name) => play(name, String(number))}
        />
        <span class="labelled">
          <Field
            id="game"
            label="Game"
            class="short"
            inputMode="numeric"
            title="One number is the same game for everyone"
            value={String(number)}
            onCommit={(text) => play(model.name, text)}
          />
        </span>
        <Share view={view} maps={maps} />
      </div>
      <Clue round={round} />
      <div class="body">
        <Pane
          view={{ ...view, point: null }}
          marks={marks}
          tool="move"
          onPick={guess}
          onSnapshot={(snapshot) => maps.fill(snapshot)}
        >
          <Notices />
        </Pane>
        <Guesses round={round} />
      </div>
    </>
  );
}

function marksOf({ outline, guesses }: Round): Mark[] {
  const corners = [outline.map(({ low }) => low), outline.map(({ high }) => high)];
  const badges = guesses.map(
    ({ point }, i): Mark => ({ shape: "badge", points: [point], label: String(i + 1) }),
  );
  return [{ shape: "box", points: corners }, ...badges.reverse()];
}

function Clue({ round }: { round: Round }) {
  const { model, secret, guesses, isOver } = round;
  const centre = useMemo(() => shortCentre(cutCube(secret, 2)), [secret]);
  const { recent, isWaiting } = useReading(model, centre, isOver ? undefined : round.matched);
  const [start, latest] = [recent?.text ?? "", guesses.at(-1)];
  let clue = "A sentence is hidden in this square. Click anywhere to learn which way it lies.";
  if (round.isWon) clue = `Found in ${count(guesses.length, "click")}!`;
  else if (isOver) clue = "That was it.";
  else if (latest?.way)
    clue = `From click ${guesses.length}, go ${latest.way} ${ARROWS[latest.way]}`;
  return (
    <output class="clue" aria-label="Clue" aria-busy={isWaiting}>
      {(isOver || start) && <bdi class="reading">{isOver ? shown(start) : `${start} …`}</bdi>}{" "}
      {clue}
    </output>
  );
}

function Guesses({ round }: { round: Round }) {
  const [known, bits] = [round.known, round.secret].map((slabs) => bitsOf(slabs));
  const remark = ({ matched, way }: Guess) => (way ? `${matched} in common, go ${way}` : "✓ found");
  return (
    <aside aria-label="Guesses">
      <div class="content">
        <label class="progress">
          {known.toFixed(1)} of its {bits.toFixed(1)} bits are known.
          <progress value={known} max={bits} />
        </label>
        <p class="note">
          A click tells how many opening words it has in common with the hidden sentence, and which
          way the next word lies.
        </p>
        <ol class="rows">
          {round.guesses
            .map((each, i) => (
              <li>
                <span class="tag">{i + 1}</span>
                <span class="text" dir="auto">
                  {shown(each.text)}
                </span>
                <span class="note">{remark(each)}</span>
              </li>
            ))
            .reverse()}
        </ol>
      </div>
    </aside>
  );
}
