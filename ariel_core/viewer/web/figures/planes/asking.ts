// The panels and readings of some planes: from `app/maps/planes.py`, or else from stored grids.

import { useState } from "preact/hooks";
import { isInWindow, type Place, type Rect, UNIT } from "../../exact/plane";
import { useAbortable } from "../../panel/hooks";
import { inWindow, nearestReading, type PlanePanel, type PlanesData, type Reading } from "./data";

export type AskPlanes = <Reply>(request: object, signal: AbortSignal) => Promise<Reply>;
type Drawn = PlanePanel & { window: Rect };
type ByName<Thing> = Record<string, Thing | undefined>;
type Answer = { key: string; read?: ByName<Reading[]>; problem?: string };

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
export function useReadings(data: PlanesData, panels: ByName<Drawn>, at: Place[], ask?: AskPlanes) {
  const [key, [answer, setAnswer]] = [String(at), useState<Answer>()];
  useAbortable([key], async (signal) => {
    await new Promise((rested) => setTimeout(rested, ASKED_AFTER));
    if (!ask || !at.length || signal.aborted) return;
    const found = await ask<Answer["read"]>(requestOf(data, at), signal).then(
      (read) => ({ key, read }),
      (error) => ({ key, problem: error.message }),
    );
    if (!signal.aborted) setAnswer(found);
  });
  const current = answer?.key === key ? answer : undefined;
  const nearest = (name: string): Reading[] => {
    if (!panels[name]) return [];
    const { square, window } = panels[name];
    const own = at.map((place) => inWindow(window, place));
    return own.every(isInWindow) ? own.map((place) => nearestReading(square, place)) : [];
  };
  const of = (name: string) => ({
    readings: (current ? current.read?.[name] : nearest(name)) ?? [],
    isWaiting: Boolean(ask && at.length && !current),
  });
  return { of, problem: current?.problem };
}
