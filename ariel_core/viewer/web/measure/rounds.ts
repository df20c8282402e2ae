// Long work for a panel, whose results are shown as they improve.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Ask } from "../engine/questions";
import { useViewer } from "../panel/context";
import { Refusal } from "../text/refusal";

export interface Rounds<Result> {
  result?: Result;
  problem?: string;
  isDone: boolean;
}

/** The work starts anew, and its old results go, whenever the `key` changes. Null is no work. */
export function useRounds<Result>(
  key: string | null,
  work: (ask: Ask) => AsyncIterable<Result>,
): Rounds<Result> {
  const { ask, store, edition } = useViewer();
  const [state, setState] = useState<Rounds<Result> & { key: string }>();
  useLayoutEffect(() => {
    if (key === null) return;
    const controller = new AbortController();
    const { signal } = controller;
    (async () => {
      let [result, problem] = [undefined as Result | undefined, undefined as string | undefined];
      try {
        for await (result of work((model, question) => ask(model, question, signal))) {
          if (!signal.aborted) setState({ key, result, isDone: false });
        }
      } catch (error) {
        if (error instanceof Refusal) problem = error.message;
        else store.report(error);
      }
      if (!signal.aborted) setState({ key, result, problem, isDone: true });
    })();
    return () => controller.abort();
  }, [key, edition]);
  return state?.key === key ? state : { isDone: key === null };
}
