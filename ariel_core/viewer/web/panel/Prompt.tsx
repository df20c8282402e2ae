// The text that the map continues, or the message that it replies to.

import type { ModelSpec } from "../engine/questions";
import { Refusal, refusalOf } from "../text/refusal";
import { setModel } from "../view/moves";
import type { Mover } from "../view/store";
import { isHub } from "../view/view";
import { useAbout, useViewer } from "./context";
import { Field } from "./Field";
import { Button, Checkbox, type Layout } from "./inputs";

/** Move to the cube of another model or prompt, with the latest version of its borders. */
export const changeModel = (mover: Mover, change: Partial<ModelSpec>) =>
  mover.request((now, ask) => setModel(now, ask, { ...now.model, borders: undefined, ...change }));

/** A recording's own prompt is fixed, so there the field takes how its texts begin. */
export function PromptField({ layout = "setting" }: { layout?: Layout }) {
  const { mover, view } = useViewer();
  const { chat, prompt } = view.model;
  const origin = useAbout(view.model)?.recording;
  const [asked, given] = origin?.messages.length ? ["message", "Reply"] : ["prompt", "Text"];
  const label = origin ? `${given} begins` : chat ? "Message" : "Prompt";
  function explain(error: unknown): never {
    const hint = `Another ${asked} needs a new recording. “${label}” takes only the first words of what was recorded:`;
    throw new Refusal(refusalOf(error).replace(/^The prompt:/, hint));
  }
  const begin = (text: string) =>
    mover.request((now, ask) => setModel(now, ask, { ...now.model, prompt: text }).catch(explain));
  return (
    <Field
      layout={layout}
      label={label}
      placeholder={chat ? "Ask something" : "words to continue"}
      value={prompt}
      onCommit={origin ? begin : (text) => changeModel(mover, { prompt: text })}
    />
  );
}

/** The prompt and its options, above the map of a hub model or of any other that has a prompt. */
export function PromptRow() {
  const { store, view, offers, services } = useViewer();
  const { model } = view;
  const [about, isOnHub] = [useAbout(model), isHub(offers, model.name)];
  const option = (name: "stop" | "chat", label: string) => {
    const toggle = () => changeModel(store, { [name]: !model[name] });
    return <Checkbox label={label} checked={model[name]} onChange={toggle} />;
  };
  const record = () => services.record?.(view);
  return (
    <div class="row prompt">
      <PromptField layout="row" />
      {(model.chat || about?.takesChat) && option("chat", "Reply as a chat model")}
      {isOnHub && option("stop", "Stop at a sentence's end")}
      {isOnHub && services.record && (
        <Button title="A recording names whole texts sooner, and can be shared" onClick={record}>
          Record
        </Button>
      )}
      {!isOnHub && (
        <Button onClick={() => changeModel(store, { prompt: "" })}>Remove the prompt</Button>
      )}
      {model.borders && (
        <Button onClick={() => changeModel(store, {})}>Use the current borders</Button>
      )}
      <span class="note">{noteOn(model, isOnHub, about?.takesChat)}</span>
    </div>
  );
}

function noteOn(model: ModelSpec, isOnHub: boolean, takesChat = false): string {
  if (model.borders) return "This link has earlier borders, whose probabilities may differ.";
  if (model.chat) return "The map holds the replies.";
  if (isOnHub && model.prompt.endsWith(" "))
    return "It ends in a space, which makes usual texts unlikely. Leave that out.";
  if (takesChat) return "This text is only continued, often with nothing.";
  return isOnHub
    ? "Text is taken as typed: a new word needs its space."
    : "The map holds only what may follow it.";
}
