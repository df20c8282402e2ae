// What every part of the viewer can reach, and the way that a part asks the engine.

import { type ComponentChildren, createContext, h } from "preact";
import { useContext, useMemo, useState } from "preact/hooks";
import type { Palette } from "../canvas/colours";
import type { Snapshot } from "../canvas/saved-picture";
import { PLAIN } from "../engine/coding/shaping";
import type { About, Answers, Ask, ModelSpec, Question } from "../engine/questions";
import { modelKey } from "../engine/questions";
import type { Point } from "../exact/box";
import { decimalText } from "../exact/decimals";
import type { Python } from "../hosts/python";
import { Refusal } from "../text/refusal";
import type { Stage } from "../view/stage";
import type { Mover, Store } from "../view/store";
import type { Offer, View } from "../view/view";
import { useAbortable } from "./hooks";

/** What the page Replies asks of a hub model. The `length` is in tokens, as it was typed. */
export type Query = { model: string; text: string; length: string };

export interface HostSettings {
  ask: Ask;
  offers: readonly Offer[]; // the first is the one that a bare address opens
  stage?: Stage | null; // maps that the page has set up, in place of the whole map
  games?: number | null; // in its place, the game: how many there are for each model
  asking?: Query | null; // on the page Replies, what its toolbar starts with
  isDark: boolean;
  yieldsScroll?: boolean; // until the map is clicked, the wheel scrolls the page around it
  python?: Python;
  /** Have the app start a recording: of a `view`, or of a hub model's replies to a `query`. */
  tell?(message: { view: object } | { query: Query }): void;
  edition?: number; // it rises when a recording has grown, and every question is then asked again
}

interface Viewer extends HostSettings {
  store: Store;
  view: View; // of the second map, for all that is inside `OnTheSecondMap`
  mover: Mover; // likewise
  about?: About; // of that view's model, once it has answered
  snapshots: Map<object, Snapshot | null>; // what each map shows; null while it is being drawn
  palette: Palette;
  trouble?: string; // why Python cannot be reached
}

export const ViewerContext = createContext<Viewer>(null as never);
export const useViewer = (): Viewer => useContext(ViewerContext);

/** Tells its children of a map's model. The map is the first, unless another is given. */
export function OnMap({ children, ...map }: Partial<Viewer> & { children: ComponentChildren }) {
  const viewer = { ...useViewer(), ...map };
  const about = useAbout(viewer.view.model);
  return h(ViewerContext.Provider, { value: { ...viewer, about } }, children);
}

const GRACE = 150; // milliseconds

export interface Answer<Value> {
  answer?: Value;
  recent?: Value; // keeps the old answer a moment longer, so that text does not flicker
  isWaiting: boolean;
}

/**
 * Ask a question, which must stay the same object until it changes. A new question withdraws the
 * old one, so a late answer is never shown.
 */
export function useAnswer<Q extends Question>(model: ModelSpec, question: Q | null) {
  const { ask, store, edition } = useViewer();
  const asked = useMemo(() => question && { model, question }, [modelKey(model), question]);
  const [got, setGot] = useState<{ asked: object; answer?: Answers[Q["kind"]] }>();
  useAbortable([asked, edition], (signal) => {
    if (!asked) return setGot(undefined);
    const forget = () => setGot((old) => (old?.asked === asked ? old : undefined));
    setTimeout(() => signal.aborted || forget(), GRACE);
    ask(asked.model, asked.question, signal)
      .catch(store.report)
      .then((answer) => signal.aborted || setGot({ asked, answer }));
  });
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

export interface Task<Result> {
  result?: Result; // the latest
  problem?: string;
  isDone: boolean;
}

/** Run work that yields ever better results. A new `key` starts it anew, and null is no work. */
export function useTask<Result>(key: string | null, work: (ask: Ask) => AsyncIterable<Result>) {
  const { ask, store, edition } = useViewer();
  const [state, setState] = useState<Task<Result> & { key: string | null }>();
  async function run(signal: AbortSignal): Promise<void> {
    if (key === null) return;
    const task: Task<Result> = { isDone: false };
    try {
      for await (task.result of work((model, question) => ask(model, question, signal))) {
        if (!signal.aborted) setState({ ...task, key });
      }
    } catch (error) {
      if (error instanceof Refusal) task.problem = error.message;
      else store.report(error);
    }
    if (!signal.aborted) setState({ ...task, key, isDone: true });
  }
  useAbortable([key, edition], run);
  return (state?.key === key ? state : { isDone: key === null }) as Task<Result>;
}
