// What every part of the viewer can reach, and the way that a part asks the engine.

import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Palette } from "../canvas/colours";
import {
  type Answers,
  type Ask,
  type ModelSpec,
  modelKey,
  type Question,
} from "../engine/questions";
import { PLAIN } from "../engine/shaping";
import type { Point } from "../exact/box";
import { decimalText } from "../exact/decimals";
import type { Mover, Store } from "../view/store";
import type { View } from "../view/view";

/** What a host with Python behind it can do for a view. */
export interface Services {
  /** One HTML file that opens on it. */
  page?(view: View): Promise<ArrayBuffer>;
  /** Start to record a hub model's map, or to explore more of a recording. */
  record?(view: View): void;
}

export interface Viewer {
  store: Store;
  mover: Mover; // for the moves of one map
  ask: Ask;
  palette: Palette;
  trouble?: string; // why Python cannot be reached
  services: Services;
  edition: number; // it rises when a recording has grown, and every question is then asked again
}

export const ViewerContext = createContext<Viewer>(null as never);
export const useViewer = (): Viewer => useContext(ViewerContext);

const GRACE = 150; // milliseconds

/**
 * The answer to a question, which must keep its identity while it is the same. A new question
 * withdraws the old one, so a late answer is never shown. `recent` holds the old answer for a
 * moment longer, so that text does not flicker when the engine is quick.
 */
export function useAnswer<Q extends Question>(model: ModelSpec, question: Q | null) {
  const { ask, store, edition } = useViewer();
  const asked = useMemo(() => question && { model, question }, [modelKey(model), question]);
  const [got, setGot] = useState<{ asked: object; answer?: Answers[Q["kind"]] }>();
  useLayoutEffect(() => {
    if (!asked) return setGot(undefined);
    const controller = new AbortController();
    const timer = setTimeout(
      () => setGot((old) => (old?.asked === asked ? old : undefined)),
      GRACE,
    );
    const settle = (answer?: Answers[Q["kind"]]) => {
      clearTimeout(timer);
      if (!controller.signal.aborted) setGot({ asked, answer });
    };
    ask(asked.model, asked.question, controller.signal).then(settle, (error) => {
      settle();
      store.report(error);
    });
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [asked, edition]);
  const isWaiting = asked !== null && got?.asked !== asked;
  const recent = asked ? got?.answer : undefined;
  return { answer: isWaiting ? undefined : recent, recent, isWaiting };
}

export function useReading(model: ModelSpec, point: Point | null, length?: number) {
  const question = useMemo(
    () => point && ({ kind: "read", point: point.map(decimalText), length } as const),
    [point, length],
  );
  return useAnswer(model, question);
}

const ABOUT = { kind: "about" } as const;

export const useAbout = (model: ModelSpec) => useAnswer({ ...model, ...PLAIN }, ABOUT).recent;
