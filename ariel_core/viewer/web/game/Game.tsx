// The game's page: a map with an outline, the latest clue above it, and all the guesses beside it.

import { useMemo } from "preact/hooks";
import { boxMark, type Mark } from "../canvas/marks";
import { Pane } from "../canvas/Pane";
import { bitsOf, cutCube, type Point, shortCentre } from "../exact/box";
import { useReading, useViewer } from "../panel/context";
import { Button, Field, ListRow, Select } from "../panel/inputs";
import { Notices } from "../panel/map-controls";
import { Share } from "../panel/Share";
import { count, shown } from "../text/format";
import { windowAround } from "../view/framing";
import { menuTitleOf } from "../view/view";
import type { Guess, Round } from "./round";

const ROOM = [1.25, 1.25];
const ARROWS = { left: "←", right: "→", down: "↓", up: "↑" };

export function Game({ round }: { round: Round }) {
  const { store, ask, view, offers } = useViewer();
  const { model, number, guesses, isOver } = round;
  const marks = useMemo(() => marksOf(round), [round, guesses.length, isOver]);

  const zoom = () =>
    store.move((now) => ({ ...now, window: windowAround(round.outline, [0, 1], ROOM) }));
  const guess = (point: Point) => round.guess(ask, point).then(() => store.refresh(), store.report);

  function play(name: string, game: string): void {
    store.address.write("move", new URLSearchParams({ model: name, game: game.trim() }));
    store.open();
  }

  function giveUp(): void {
    round.isGivenUp = true;
    zoom();
    store.refresh();
  }

  return (
    <>
      <div class="controls">
        <div class="toolbar">
          <Button class="primary" onClick={zoom}>
            Zoom to the outline
          </Button>
          <Button disabled={isOver} onClick={giveUp}>
            Give up
          </Button>
          <Select
            label="Model"
            value={model.name}
            options={offers.map((offer) => [offer.name, menuTitleOf(offer)])}
            onChange={(name) => play(name, String(number))}
          />
          <Field
            label="Game"
            inputMode="numeric"
            title="One number is the same game for everyone"
            value={String(number)}
            onCommit={(text) => play(model.name, text)}
          />
          <Share />
        </div>
        <Clue round={round} />
      </div>
      <div class="body">
        <Pane view={{ ...view, point: null }} marks={marks} onPick={guess}>
          <Notices />
        </Pane>
        <Guesses round={round} />
      </div>
    </>
  );
}

function marksOf({ outline, guesses }: Round): Mark[] {
  const badges = guesses.map(
    ({ point }, i): Mark => ({ shape: "badge", points: [point], label: String(i + 1) }),
  );
  return [boxMark(outline), ...badges.reverse()];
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
  const row = (guess: Guess, i: number) => (
    <ListRow tag={i + 1} text={shown(guess.text)}>
      {remark(guess)}
    </ListRow>
  );
  return (
    <aside aria-label="Guesses">
      <div class="content stack">
        <label class="progress stack">
          {known.toFixed(1)} of its {bits.toFixed(1)} bits are known.
          <progress value={known} max={bits} />
        </label>
        <p class="note">
          A click tells how many opening words it has in common with the hidden sentence, and which
          way the next word lies.
        </p>
        <ol class="rows">{round.guesses.map(row).reverse()}</ol>
      </div>
    </aside>
  );
}
