// The eight-sentence language, on the browser's engine without its worker.

import { answer } from "../engine/answers";
import { Language } from "../engine/models/text-model";
import type { Ask } from "../engine/questions";

const COUNTS = { A: 10, B: 15, AA: 10, AB: 5, AC: 25, BC: 15, ABC: 10, BCC: 10 };
const labels = ["⟨end⟩", "A", "B", "C"];

const abc = new Language({
  tensors: {},
  card: {
    about: {
      example: "ABC",
      caption: null,
      unit: "letter",
      size: 4,
      isCounted: true,
      isSlow: false,
      hasGrammar: false,
      countsAdjectives: false,
      takesChat: false,
      hasGaps: false,
      guessesTail: false,
      fixedPrompt: null,
      recording: null,
    },
    labels,
    isSpelled: false,
    maxLength: 64,
    characters: { version: 1, unassigned: [[0x378, 0x379]], scripts: null },
    counts: Object.entries(COUNTS).map(([text, n]) => [[...text].map((c) => labels.indexOf(c)), n]),
  },
});

export const ask: Ask = async (_model, question, signal) => {
  await new Promise((later) => setTimeout(later, 1));
  signal?.throwIfAborted();
  const work = answer(abc, question);
  let progress = work.next();
  while (!progress.done) progress = work.next();
  return progress.value as never;
};
