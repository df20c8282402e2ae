// The planes of several spaces, side by side. A gesture on one acts on all.

import { useEffect, useMemo, useState } from "preact/hooks";
import { useCamera } from "../../canvas/camera";
import { rectOutOf, zoomed } from "../../canvas/geometry";
import type { Gestures } from "../../canvas/gestures";
import { Fraction } from "../../exact/fraction";
import { isInWindow, type Place, rectOf, sameWindow, WHOLE, type Window } from "../../exact/plane";
import { Range } from "../../exact/range";
import { Alert, Button, ButtonGroup } from "../../panel/inputs";
import { keepFocusIn } from "../../panel/keyboard";
import { shown } from "../../text/format";
import type { FigureProps } from "../data";
import { Facts, Plot } from "../parts";
import { along, readPlaces, writePlaces } from "../selection";
import { usePanels, useReadings } from "./asking";
import type { PlanesData } from "./data";
import { Square, SquareKey } from "./Square";
import { captionOf, factsOf, findingOf, Readings } from "./wording";

const ANCHORS: Record<string, Place> = { A: [0.25, 0.25], B: [0.75, 0.25], C: [0.5, 0.75] };
const TOOLS = Object.entries({ "": "Line", move: "Pan" });
const LINE_POINTS = 33;
const REST = 250; // milliseconds after a move, before the link and the server hear of it
const NARROWEST = { decoded: 1e-4, stored: 1 / 8 }; // windows

/** The one or two places of a link's "0.25_0.5", or none if that is not what it holds. */
function placesIn(text?: string): Place[] {
  const places = readPlaces(text);
  return places.length <= 2 && places.every(isInWindow) ? places : [];
}

/** The window of a link's "left_right_bottom_top", or else the whole picture. */
function windowIn(text?: string): Window {
  const sides = placesIn(text).filter(([low, high]) => high - low >= NARROWEST.decoded / 2);
  const [across, up] = sides.map(([low, high]) => new Range(Fraction.of(low), Fraction.of(high)));
  return up ? [across, up] : WHOLE;
}

export function Planes({ data, choices, choose, isDark, ask }: FigureProps<PlanesData>) {
  const linked = useMemo(() => windowIn(choices.zoom), [choices.zoom]);
  const [moved, setMoved] = useState<{ window: Window; isFollowing?: boolean }>();
  const [pointer, setPointer] = useState<Place>();
  const [window, settled] = [moved?.window ?? linked, rectOf(WHOLE, linked)];
  const glide = useCamera(window, moved?.isFollowing ?? !moved).camera;
  const camera = rectOutOf(rectOf(WHOLE, window), glide);
  useEffect(() => {
    if (!moved) return;
    const timer = setTimeout(() => {
      choose({ zoom: sameWindow(window, WHOLE) ? "" : writePlaces([rectOf(WHOLE, window)], 8) });
      setMoved(undefined);
    }, REST);
    return () => clearTimeout(timer);
  }, [moved]);

  const move: Gestures["move"] = (rect, how) => {
    const [across, up] = window.map((range, i) => range.part(rect[2 * i], rect[2 * i + 1]));
    const narrowest = Math.min(across.width.toNumber(), up.width.toNumber());
    if (narrowest >= NARROWEST[ask ? "decoded" : "stored"])
      setMoved({ window: [across, up], isFollowing: how?.isFollowing ?? false });
  };
  const onPick = (places: Place[]) => choose({ read: writePlaces(places, 8) });

  const isAlone = data.spaces.length === 1;
  const full = data.spaces.find(({ name }) => name === choices.full || isAlone);
  const { panels, isBusy, problem } = usePanels(data, settled, full?.name, ask);
  const chosen = placesIn(choices.read);
  const [from, to] = chosen;
  const read = useReadings(data, panels, to ? along(from, to, LINE_POINTS) : chosen, ask);
  const pointed = useReadings(data, panels, pointer ? [pointer] : [], ask);
  const spaces = full ? [full] : data.spaces;
  const drawn = spaces.flatMap(({ name }) => panels[name] ?? []);
  const trouble = problem ?? read.problem;
  if (trouble && !drawn.length) return <Alert>{trouble}</Alert>;

  const squareOf = (name: string) => {
    const { square, window } = panels[name] ?? {};
    return { name, isDark, camera, data: square, window, painted: ask ? undefined : settled };
  };
  const isPanning = choices.drag === "move";
  return (
    <div
      ref={keepFocusIn}
      class="planes"
      aria-busy={Boolean(isBusy || moved)}
      data-full={Boolean(full)}
    >
      <div class="overview" hidden={isAlone}>
        {data.spaces.map(({ name }) => (
          <Button
            title="Show it alone"
            aria-pressed={name === full?.name}
            onClick={() => choose({ full: name === full?.name ? "" : name })}
          >
            {name}
            <Square {...squareOf(name)} />
          </Button>
        ))}
      </div>
      <div class="toolbar">
        <p class="verdict">{isBusy ? "Decoding…" : !full && findingOf(data, drawn)}</p>
        <ButtonGroup
          label="A drag"
          value={isPanning ? "move" : ""}
          options={TOOLS}
          onChange={(drag) => choose({ drag })}
        />
        {data.sentences.length > 0 && (
          <Button title="Read the line from A to B" onClick={() => onPick([ANCHORS.A, ANCHORS.B])}>
            A to B
          </Button>
        )}
        <fieldset class="group" aria-label="Zoom">
          <Button aria-label="Zoom in" onClick={() => move(zoomed([0.5, 0.5]))}>
            +
          </Button>
          <Button aria-label="Zoom out" onClick={() => move(zoomed([2, 2]))}>
            −
          </Button>
        </fieldset>
        <Button disabled={!choices.zoom && !from} onClick={() => choose({ zoom: "", read: "" })}>
          Reset
        </Button>
      </div>
      {trouble && <Alert kind="trouble">{trouble}</Alert>}
      <SquareKey squares={drawn.map((it) => it.square)} wrong={drawn[0]?.wrong} isDark={isDark} />
      <div class="plots" data-full={Boolean(full)}>
        {spaces.map(({ name, colour }) => {
          const { lost = [], wrong } = panels[name] ?? {};
          const anchors = Object.entries(ANCHORS).slice(0, data.sentences.length);
          return (
            <Plot key={name} {...{ name, colour, choices }} choose={isAlone ? undefined : choose}>
              <Facts facts={factsOf(name, panels)} />
              <Square
                {...{ ...squareOf(name), chosen, pointer, move, onPick }}
                tool={isPanning ? "move" : "line"}
                anchors={anchors.map(([letter, at]) => [
                  letter,
                  at,
                  lost.some(([it]) => it === letter),
                ])}
                onHover={setPointer}
              >
                <Readings {...pointed.of(name)} name={name} wrong={wrong} />
              </Square>
              <div class="below">
                {lost.map(([letter, copy]) => (
                  <p class="lost">
                    ✗ {letter} comes back as <q dir="auto">{shown(copy)}</q>
                  </p>
                ))}
                <Readings {...read.of(name)} name={name} wrong={wrong} />
              </div>
            </Plot>
          );
        })}
      </div>
      {drawn[0] && <p class="note">{captionOf(data, drawn[0].square)}</p>}
    </div>
  );
}
