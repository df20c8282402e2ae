// The panels and readings of some planes: from `app/maps/planes.py`, or else from stored grids.

import { useState } from "preact/hooks";
import { isInWindow, type Place, type Rect, UNIT } from "../../exact/plane";
import { useAbortable } from "../../panel/hooks";
import { nearestReading, type PlanePanel, type PlanesData, type Reading, within } from "./data";

export type AskPlanes = <Answer>(request: object, signal: AbortSignal) => Promise<Answer>;
export type Drawn = PlanePanel & { window: Rect };
type ByName<Thing> = Record<string, Thing | undefined>;

const SIDES = [17, 33, 65, 129, 257];
const ASKED_AFTER = 80; // milliseconds for which a hand must rest

const requestOf = ({ models, sentences }: PlanesData, question: object) => ({
  planes: { models, sentences },
  question,
});

/** Each space's latest panel. They are asked for one at a time, all coarse ones before any finer. */
export function usePanels(data: PlanesData, window: Rect, full?: string, ask?: AskPlanes) {
  const stored = data.spaces.map(({ name, panel }) => [name, panel && { ...panel, window: UNIT }]);
  const [panels, setPanels] = useState<ByName<Drawn>>(Object.fromEntries(stored));
  const [state, setState] = useState<{ isBusy?: boolean; problem?: string }>({});
  useAbortable([String(window), full], async (signal) => {
    if (!ask) return;
    setState({ isBusy: true });
    const [latest, sides] = [{ ...panels }, full ? SIDES : SIDES.slice(0, -1)];
    try {
      for (const side of sides) {
        for (const name of full ? [full] : data.spaces.map(({ name }) => name)) {
          const known = latest[name];
          const isFine =
            known &&
            (side === sides.at(-1) ? known.square.side === side : known.square.side >= side);
          if (isFine && String(known.window) === String(window)) continue;
          const panel = await ask<PlanePanel>(requestOf(data, { name, window, side }), signal);
          latest[name] = { ...panel, window };
          setPanels({ ...latest });
        }
      }
      setState({});
    } catch (error) {
      if (!signal.aborted) setState({ problem: (error as Error).message });
    }
  });
  return { panels, ...state };
}

/** What each space reads at some places. Until it has answered, the nearest points of its grid. */
export function useReadings(
  data: PlanesData,
  panels: ByName<Drawn>,
  places: Place[],
  ask?: AskPlanes,
) {
  const key = String(places);
  const [answer, setAnswer] = useState<{
    key: string;
    read: ByName<Reading[]>;
    problem?: string;
  }>();
  useAbortable([key], (signal) => {
    if (!ask || !places.length) return;
    const timer = setTimeout(async () => {
      const found = await ask<ByName<Reading[]>>(requestOf(data, places), signal).then(
        (read) => ({ key, read }),
        (error) => ({ key, read: {}, problem: error.message }),
      );
      if (!signal.aborted) setAnswer(found);
    }, ASKED_AFTER);
    signal.onabort = () => clearTimeout(timer);
  });
  const current = answer?.key === key ? answer : undefined;
  const nearest = (name: string): Reading[] => {
    if (!panels[name]) return [];
    const { square, window } = panels[name];
    const own = places.map((place) => within(window, place));
    return own.every(isInWindow) ? own.map((place) => nearestReading(square, place)) : [];
  };
  return {
    readingsOf: (name: string) => (ask && current ? current.read[name] : nearest(name)) ?? [],
    isWaiting: Boolean(ask && places.length && !current),
    problem: current?.problem,
  };
}
