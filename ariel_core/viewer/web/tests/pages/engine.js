// The browser's engine on its own, for `tests/browser/test_engines.py`: it answers files of questions.

import { BrowserEngine, normalFormOf, unpack } from "./viewer.js";

const engine = new BrowserEngine();
const get = (name) => fetch(name, { cache: "no-store" });

async function answerAll() {
  const { model, questions } = await (await get("asked.json")).json();
  const file = await (await get("model")).arrayBuffer();
  const normalForm = normalFormOf(unpack(file).card.characters);
  engine.load(model.name, file);
  const answers = questions.map((question) =>
    typeof question === "string"
      ? [normalForm.split(question), normalForm.join(normalForm.split(question))]
      : engine.ask(model, question).catch((error) => ({ refusal: error.message })),
  );
  return Promise.all(answers);
}

// The server holds its reply until the next test has written its files.
for (let body = ""; ; body = JSON.stringify(await answerAll().catch(String))) {
  await fetch("answers", { method: "POST", body });
}
