// The browser's engine. It works in short turns on whichever question is the most urgent, so a
// click never waits for a search, and a question that is withdrawn costs no more than one turn.

import { Refusal } from "../text/refusal";
import { answer } from "./answers";
import { type Package, unpack } from "./browser-file";
import type { Work } from "./coding/prefixes";
import { PLAIN } from "./coding/shaping";
import { Language } from "./models/text-model";
import { type ModelSpec, modelKey, priorityOf, type Question } from "./questions";
import { openRecording } from "./recordings/text-model";

export type Order =
  | { load: string; file: ArrayBuffer | Package }
  | { id: number; model: ModelSpec; question: Question }
  | { withdraw: number };

export type Reply = { id: number; answer?: unknown; error?: string; isRefusal?: boolean };

const TURN = 3; // milliseconds
const MOST_DERIVED = 8;

/** One end of the line between the page and the engine. */
export interface Port {
  postMessage(message: unknown, options?: StructuredSerializeOptions): void;
  onmessage: ((event: MessageEvent) => void) | null;
}

export function serve(port: Port): void {
  const plain = new Map<string, Language>();
  const derived = new Map<string, Language>(); // with a prompt, reshaped, or both
  let jobs: { id: number; priority: number; work: Work<unknown> }[] = [];

  function* languageOf(model: ModelSpec): Work<Language> {
    const language = plain.get(model.name);
    if (!language) throw new Error(`the model ${model.name} was not loaded`);
    const unshaped = { ...model, ...PLAIN };
    const key = modelKey(model);
    const isShaped = key !== modelKey(unshaped);
    if (!isShaped && !model.prompt) return language;
    const made =
      derived.get(key) ??
      (isShaped
        ? (yield* languageOf(unshaped)).reshaped(model)
        : yield* language.given(model.prompt));
    if (derived.set(key, made).size > MOST_DERIVED) derived.delete([...derived.keys()][0]);
    return made;
  }

  function* work(model: ModelSpec, question: Question): Work<unknown> {
    return yield* answer(yield* languageOf(model), question);
  }

  // A message to itself lets new orders in between two turns, without the delay of a timer.
  const alarm = new MessageChannel();
  let isAwake = false;

  function wake(): void {
    if (!isAwake && jobs.length) alarm.port2.postMessage(null);
    isAwake = jobs.length > 0;
  }

  function takeTurn(): void {
    const [job] = jobs;
    const finish = (reply: Omit<Reply, "id">) => {
      jobs.shift();
      port.postMessage({ id: job.id, ...reply });
    };
    try {
      const until = performance.now() + TURN;
      let progress = job.work.next();
      while (!progress.done && performance.now() < until) progress = job.work.next();
      if (progress.done) finish({ answer: progress.value });
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      finish({ error: message, isRefusal: error instanceof Refusal });
    }
  }

  alarm.port1.onmessage = () => {
    isAwake = false;
    if (jobs.length) takeTurn();
    wake();
  };

  port.onmessage = ({ data: order }: MessageEvent<Order>) => {
    if ("load" in order) {
      const file = order.file instanceof ArrayBuffer ? unpack(order.file) : order.file;
      plain.set(order.load, openRecording(file) ?? new Language(file));
      derived.clear();
    } else if ("withdraw" in order) {
      jobs = jobs.filter(({ id }) => id !== order.withdraw);
    } else {
      const { id, model, question } = order;
      jobs.push({ id, priority: priorityOf(question), work: work(model, question) });
      jobs.sort((a, b) => a.priority - b.priority);
      wake();
    }
  };
}
