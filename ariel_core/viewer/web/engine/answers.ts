// The answer to each of the viewer's questions, as `engine/answers.py` gives it.

import { asPoint, coordinate } from "../exact/decimals";
import { Path } from "../exact/path";
import { Range } from "../exact/range";
import { decode, tokensOf } from "./coding/coder";
import { heaviestFirst, slabOf, type Work } from "./coding/prefixes";
import { complete } from "./completion";
import { beam, explored, probe } from "./landmarks";
import type { Language } from "./models/text-model";
import { walkPath } from "./paths";
import { measureAnswers } from "./probabilities/answers";
import { outline, sample } from "./probabilities/contrast";
import { phrasesOf } from "./probabilities/events";
import { likeliest } from "./probabilities/likeliest";
import { measure } from "./probabilities/probability";
import { probabilitiesOf } from "./probabilities/texts";
import type { Answers, Question, Reading, Slice } from "./questions";
import { walkSlice } from "./regions";
import { find } from "./respelling";
import { Branch } from "./search/branches";

const ALTERNATIVES = 8;

export function* answer(language: Language, question: Question): Work<Answers[keyof Answers]> {
  switch (question.kind) {
    case "about":
      return language.about;
    case "read":
      return yield* reading(language, question.point, question.length);
    case "find":
      return yield* language.slabs(yield* find(language, question.text, question.literal));
    case "follow":
      return yield* language.slabs(question.tokens);
    case "secret":
      throw new Error("only Python chooses a game's sentence");
    case "complete":
      return yield* complete(language, question.text, question.literal);
    case "scene": {
      const event = question.event && phrasesOf(language, question.event);
      return yield* walkSlice(language, rootOf(question.slice), question, event);
    }
    case "probe":
      return yield* probe(language, rootOf(question.slice), question.places);
    case "beam":
      return yield* beam(language, rootOf(question.slice), question.count);
    case "explored":
      return yield* explored(language, rootOf(question.slice), question.tiles);
    case "path": {
      const corners = question.corners.map((corner) => asPoint(corner));
      return yield* walkPath(language, new Path(corners, question.lengths));
    }
    case "measure":
      return yield* measure(language, phrasesOf(language, question.event), question.steps);
    case "answers":
      return yield* measureAnswers(language, question.choices, question.count, question.steps);
    case "likeliest":
      return yield* likeliest(language, question.count, question.steps);
    case "outline": {
      const boxes = yield* outline(language, question.count);
      return { ...boxes, samples: yield* sample(language, question.samples) };
    }
    case "probabilities":
      return yield* probabilitiesOf(language, question.texts);
  }
}

function rootOf({ anchor, axes, ends }: Slice): Branch {
  const [left, right, bottom, top] = ends.map(coordinate);
  return new Branch({ anchor: asPoint(anchor), axes }, [
    new Range(left, right),
    new Range(bottom, top),
  ]);
}

/** The entropy of a cut's slabs, in bits. */
function entropyOf(edges: Float64Array): number {
  let entropy = 0;
  for (let token = 0; token < edges.length - 1; token++) {
    const share = (edges[token + 1] - edges[token]) / edges[edges.length - 1];
    if (share) entropy -= share * Math.log2(share);
  }
  return entropy;
}

function* reading(language: Language, point: string[], length?: number): Work<Reading> {
  const { tree, vocabulary } = language;
  const steps = yield* decode(tree, asPoint(point), { mostCuts: length });
  const cuts = steps.map(({ prefix, position, slab }) => {
    const edges = tree.cut(prefix);
    const widest = heaviestFirst(edges, ALTERNATIVES, undefined, (token) => token !== slab[0]);
    const alternatives = widest.map((token) => {
      const [, start, weight] = slabOf(edges, token);
      return { label: vocabulary.labels[token], start, weight };
    });
    const [label, entropy] = [vocabulary.labels[slab[0]], entropyOf(edges)];
    return { slab, label, position: position.toNumber(), alternatives, entropy };
  });
  const tokens = tokensOf(steps, tree);
  return { ...language.named(tokens), isCanonical: vocabulary.isCanonical(tokens), cuts };
}
