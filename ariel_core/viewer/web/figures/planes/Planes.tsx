// The planes of several spaces, side by side. A gesture on one acts on all.

import { useEffect, useMemo, useState } from "preact/hooks";
import { useCamera } from "../../canvas/camera";
import {
  distance,
  outOf,
  type Pixel,
  rectOutOf,
  toPixel,
  toPlace,
  type Viewport,
  zoomed,
} from "../../canvas/geometry";
import type { GestureHandlers } from "../../canvas/gestures";
import type { Shape } from "../../canvas/marks";
import { Fraction } from "../../exact/fraction";
import { isInWindow, type Place, rectOf, UNIT, WHOLE, type Window } from "../../exact/plane";
import { Range } from "../../exact/range";
import { Alert, Button, ButtonGroup } from "../../panel/inputs";
import { shown } from "../../text/format";
import type { FigureProps } from "../data";
import { along } from "../selection";
import { usePanels, useReadings } from "./asking";
import type { PlanesData } from "./data";
import { Square, SquareKey } from "./Square";
import { captionOf, Facts, findingOf, Readings } from "./wording";

const ANCHORS: Record<string, Place> = { A: [0.25, 0.25], B: [0.75, 0.25], C: [0.5, 0.75] };
const TOOLS = Object.entries({ "": "Line", move: "Pan" });
const LINE_POINTS = 33;
const SNAP = 13; // pixels from one of the three sentences, within which it is meant
const REST = 250; // milliseconds after a move, before the link and the server hear of it
const NARROWEST = { decoded: 1e-4, stored: 1 / 8 }; // windows

/** The places of a link's "0.25_0.5", or none if that is not what it holds. */
function placesIn(text = ""): Place[] {
  const [x, y, ...end] = text.split("_").map((part) => (part ? Number(part) : Number.NaN));
  const places = (end.length ? [[x, y], end] : [[x, y]]) as unknown as Place[];
  return places.every((place) => place.length === 2 && isInWindow(place)) ? places : [];
}

/** The window of a link's "left_right_bottom_top", or else the whole picture. */
function windowIn(text?: string): Window {
  const sides = placesIn(text);
  if (sides.length < 2 || sides.some(([low, high]) => high - low < NARROWEST.decoded / 2))
    return WHOLE;
  const [across, up] = sides.map(([low, high]) => new Range(Fraction.of(low), Fraction.of(high)));
  return [across, up];
}

const inALink = (numbers: readonly number[]) => numbers.map((x) => Number(x.toFixed(8))).join("_");

export function Planes({ data, choices, choose, isDark, ask }: FigureProps<PlanesData>) {
  const linked = useMemo(() => windowIn(choices.zoom), [choices.zoom]);
  const [moved, setMoved] = useState<{ window: Window; isFollowing?: boolean }>();
  const [pointer, setPointer] = useState<Place>();
  const [sketch, setSketch] = useState<Place[]>();
  const [window, settled] = [moved?.window ?? linked, rectOf(WHOLE, linked)];
  const glide = useCamera(window, moved?.isFollowing ?? !moved).camera;
  const camera = rectOutOf(rectOf(WHOLE, window), glide);
  useEffect(() => {
    if (!moved) return;
    const timer = setTimeout(() => {
      const zoom = inALink(rectOf(WHOLE, moved.window));
      choose({ zoom: zoom === inALink(UNIT) ? "" : zoom });
      setMoved(undefined);
    }, REST);
    return () => clearTimeout(timer);
  }, [moved]);

  const isAlone = data.spaces.length === 1;
  const full = data.spaces.find(({ name }) => name === choices.full || isAlone);
  const { panels, isBusy, problem } = usePanels(data, settled, full?.name, ask);
  const chosen = placesIn(choices.read);
  const [from, to] = chosen;
  const read = useReadings(data, panels, to ? along(from, to, LINE_POINTS) : chosen, ask);
  const pointed = useReadings(data, panels, pointer ? [pointer] : [], ask);
  const anchors = Object.entries(ANCHORS).slice(0, data.sentences.length);

  const move: GestureHandlers["move"] = (rect, how) => {
    const [across, up] = window.map((range, i) => range.part(rect[2 * i], rect[2 * i + 1]));
    const narrowest = Math.min(across.width.toNumber(), up.width.toNumber());
    if (narrowest >= NARROWEST[ask ? "decoded" : "stored"])
      setMoved({ window: [across, up], isFollowing: how?.isFollowing ?? false });
    setPointer(undefined);
  };

  function placeAt(viewport: Viewport, pixel: Pixel): Place {
    const near = anchors.find(([, place]) => distance(toPixel(viewport, place), pixel) < SNAP);
    return near?.[1] ?? toPlace(viewport, pixel);
  }

  function gestures(viewport: Viewport): Omit<GestureHandlers, "screen"> {
    const ends = (pixels: Pixel[]) =>
      [pixels[0], pixels[pixels.length - 1]].map((pixel) => placeAt(viewport, pixel));
    const pick = (places: Place[]) => {
      setPointer(undefined);
      choose({ read: inALink(places.flat()) });
    };
    return {
      tool: choices.drag === "move" ? "move" : "line",
      move,
      click: (pixel) => pick([pixel ? placeAt(viewport, pixel) : outOf(camera, [0.5, 0.5])]),
      doubleClick: (pixel) =>
        move(zoomed([0.35, 0.35], toPlace({ ...viewport, camera: UNIT }, pixel))),
      sketch: (pixels) => setSketch(pixels ? ends(pixels) : undefined),
      draw: (pixels) => pick(ends(pixels)),
    };
  }

  function marks(viewport: Viewport, lost: string[]): Shape[] {
    const corners = (sketch ?? chosen).map((place) => toPixel(viewport, place));
    const dots = corners.map((at): Shape => ({ kind: "disc", at, radius: 4.5, label: "" }));
    const letters = anchors.map(([label, place]): Shape => {
      const at = toPixel(viewport, place);
      return { kind: "disc", at, radius: 10, label, tone: "pin", isHollow: lost.includes(label) };
    });
    return [...(corners[1] ? [{ kind: "line", corners } as const] : []), ...dots, ...letters];
  }

  const spaces = full ? [full] : data.spaces;
  const drawn = spaces.flatMap(({ name }) => panels[name] ?? []);
  const trouble = problem ?? read.problem;
  if (trouble && !drawn.length) return <Alert>{trouble}</Alert>;
  const squareOf = (name: string) => {
    const { square, window } = panels[name] ?? {};
    return { name, isDark, camera, data: square, window, painted: ask ? undefined : settled };
  };
  const enlarge = (name: string) => () => choose({ full: name === full?.name ? "" : name });
  const zoomBy = (k: number) => () => move(zoomed([k, k]));
  return (
    <div class="planes" aria-busy={Boolean(isBusy || moved)} data-full={Boolean(full)}>
      {!isAlone && (
        <div class="overview">
          {data.spaces.map(({ name }) => (
            <Button
              title="Show it alone"
              aria-pressed={name === full?.name}
              onClick={enlarge(name)}
            >
              {name}
              <Square {...squareOf(name)} />
            </Button>
          ))}
        </div>
      )}
      <div class="toolbar">
        <p class="verdict">
          {isBusy
            ? "Decoding…"
            : findingOf(
                spaces.map(({ name }) => name),
                drawn,
              )}
        </p>
        <ButtonGroup
          label="A drag"
          value={choices.drag === "move" ? "move" : ""}
          options={TOOLS}
          onChange={(drag) => choose({ drag })}
        />
        {anchors.length > 0 && (
          <Button
            title="Read the line from A to B"
            onClick={() => choose({ read: inALink([...ANCHORS.A, ...ANCHORS.B]) })}
          >
            A to B
          </Button>
        )}
        <fieldset class="group" aria-label="Zoom">
          <Button aria-label="Zoom in" onClick={zoomBy(0.5)}>
            +
          </Button>
          <Button aria-label="Zoom out" onClick={zoomBy(2)}>
            −
          </Button>
        </fieldset>
        <Button
          disabled={!choices.zoom && !choices.read}
          onClick={() => choose({ zoom: "", read: "" })}
        >
          Reset
        </Button>
      </div>
      {trouble && <Alert kind="trouble">{trouble}</Alert>}
      <SquareKey
        squares={drawn.map(({ square }) => square)}
        wrong={drawn[0]?.wrong}
        isDark={isDark}
      />
      <div class="plots" data-full={Boolean(full)}>
        {spaces.map(({ name, colour }) => {
          const panel = panels[name];
          const readings = ({ readingsOf, isWaiting }: typeof read) => (
            <Readings {...{ name, isWaiting }} readings={readingsOf(name)} wrong={panel?.wrong} />
          );
          return (
            <section key={name} class="plot" aria-label={name} style={{ "--model": colour }}>
              <header>
                <b class="hint">{name}</b>
                {!isAlone && (
                  <Button class="link" onClick={enlarge(name)}>
                    {full ? "Show all" : "Enlarge"}
                  </Button>
                )}
              </header>
              <Facts panel={panel} among={Object.values(panels)} />
              <Square
                {...{ ...squareOf(name), pointer, gestures }}
                marks={(viewport) => marks(viewport, panel?.lost.map(([letter]) => letter) ?? [])}
                onHover={setPointer}
              >
                {pointer && (
                  <div class="pointed" data-low={pointer[1] > outOf(camera, [0, 0.75])[1]}>
                    {readings(pointed)}
                  </div>
                )}
              </Square>
              <div class="below">
                {panel?.lost.map(([letter, copy]) => (
                  <p class="lost">
                    ✗ {letter} comes back as <q dir="auto">{shown(copy)}</q>
                  </p>
                ))}
                {readings(read)}
              </div>
            </section>
          );
        })}
      </div>
      {drawn[0] && <p class="note">{captionOf(data, drawn[0].square)}</p>}
    </div>
  );
}
