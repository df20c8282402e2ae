// What the tabs How likely and Answers share: measuring each map in rounds, and drawing its bars.

import type { ComponentChildren } from "preact";
import { type Ask, type ModelSpec, modelKey } from "../engine/questions";
import { type Task, useTask, useViewer } from "../panel/context";
import { Field } from "../panel/inputs";
import { asTyped, checkPhrases, phrasesIn } from "../text/phrases";
import type { View } from "../view/view";
import type { Bar } from "./answers";

const STEPS = [100, 400, 1500, 4000];
const SLOW_STEPS = [30, 120, 400];

/**
 * Measure a `subject`, if there is one, on the view's one or two maps. `measure` is given the steps
 * of each round. One round is enough for a model whose every known cut is at hand.
 */
export function useRounds<Result>(
  subject: unknown,
  measure: (ask: Ask, model: ModelSpec, rounds: number[]) => AsyncIterable<Result>,
): Task<Result>[] {
  async function* work(ask: Ask, model: ModelSpec) {
    const { isSlow, isCounted, hasGaps } = await ask(model, { kind: "about" });
    yield* measure(ask, model, isCounted || hasGaps ? [1] : isSlow ? SLOW_STEPS : STEPS);
  }
  const useOn = (model: ModelSpec, isWanted: unknown) =>
    useTask(isWanted ? modelKey(model) + JSON.stringify(subject) : null, (ask) => work(ask, model));
  const { model, other } = useViewer().view;
  const tasks = [useOn(model, subject), useOn(other?.model ?? model, other && subject)];
  return tasks.slice(0, other ? 2 : 1);
}

type PhrasesProps = {
  label: string;
  phrases?: readonly string[];
  move(view: View, phrases: string[]): View;
};

export function PhrasesField({ label, phrases = [], move }: PhrasesProps) {
  const { store } = useViewer();
  const commit = (text: string) => store.move((now) => move(now, checkPhrases(phrasesIn(text))));
  const placeholder = "such as yes, no, or 1 to 10";
  return (
    <Field label={label} placeholder={placeholder} value={asTyped(phrases)} onCommit={commit} />
  );
}

type BarsProps<Result> = { tasks: Task<Result>[]; children(result: Result): ComponentChildren };

/** For each map, the bars of its latest result, or why it has none. */
export const Bars = <Result,>({ tasks, children }: BarsProps<Result>) =>
  tasks.map(({ result, problem, isDone }, side) => (
    <section class="bars" aria-busy={!isDone}>
      {tasks.length > 1 && (result || problem || !isDone) && <h3>In {"AB"[side]}</h3>}
      {problem && (
        <p class="remark" role="alert">
          {problem}
        </p>
      )}
      {result && children(result)}
      {!isDone && <p class="note">Still measuring…</p>}
    </section>
  ));

/** The style of a `meter` that ends at `full`: solid up to `low`, pale up to `high`, and a tick. */
export function meter(shares: Partial<Bar>, full: number, paint?: string): string {
  const ends = (["low", "high", "estimate"] as const).filter((end) => shares[end]);
  const places = ends.map(
    (end) => `--${end}: ${Math.min((100 * Number(shares[end])) / full, 100)}%;`,
  );
  return places.join("") + (paint ? `--paint: ${paint}` : "");
}
