// The browser's engine on its own, for `tests/browser/test_engines.py`: it answers a file of questions.

import { BrowserEngine, normalFormOf, unpack } from "./viewer.js";

const { model, questions } = await (await fetch("asked.json")).json();
const engine = new BrowserEngine();
const file = await (await fetch("model")).arrayBuffer();
const normalForm = normalFormOf(unpack(file).card.characters);
engine.load(model.name, file);
const answers = questions.map((question) =>
  typeof question === "string"
    ? [normalForm.split(question), normalForm.join(normalForm.split(question))]
    : engine.ask(model, question).catch((error) => ({ refusal: error.message })),
);
await fetch("answers", { method: "POST", body: JSON.stringify(await Promise.all(answers)) });
