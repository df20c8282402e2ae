// The text that the map continues, or the message that it replies to.

import type { ModelSpec } from "../engine/questions";
import { useAbout, useViewer } from "./context";
import { Field } from "./Field";
import { change } from "./Toolbar";

export function PromptField({ model, id = "prompt" }: { model: ModelSpec; id?: string }) {
  const { mover } = useViewer();
  return (
    <Field
      id={id}
      label={model.chat ? "Message" : "Prompt"}
      placeholder={model.chat ? "Ask something" : "words to continue"}
      value={model.prompt}
      onCommit={(prompt) => change(mover, (now) => ({ ...now, prompt }))}
    />
  );
}

/** It stands above the map for a hub model, and for any other while it has a prompt. */
export function PromptRow({ model, isHub }: { model: ModelSpec; isHub: boolean }) {
  const { store, services } = useViewer();
  const about = useAbout(model);
  const option = (name: "stop" | "chat", label: string) => (
    <label>
      <input
        type="checkbox"
        checked={model[name]}
        onChange={() => change(store, (now) => ({ ...now, [name]: !model[name] }))}
      />{" "}
      {label}
    </label>
  );
  return (
    <div class="row prompt">
      <PromptField model={model} />
      {(model.chat || about?.takesChat) && option("chat", "Reply as a chat model")}
      {isHub && option("stop", "Stop at a sentence's end")}
      {isHub && services.record && (
        <button
          type="button"
          title="A recording names whole texts sooner, and can be shared"
          onClick={() => store.state.view && services.record?.(store.state.view)}
        >
          Record
        </button>
      )}
      {!isHub && (
        <button type="button" onClick={() => change(store, (now) => ({ ...now, prompt: "" }))}>
          Remove the prompt
        </button>
      )}
      {model.borders && (
        <button type="button" onClick={() => change(store, (now) => now)}>
          Use the current borders
        </button>
      )}
      <span class="note">{noteOn(model, isHub, about?.takesChat)}</span>
    </div>
  );
}

function noteOn(model: ModelSpec, isHub: boolean, takesChat = false): string {
  if (model.borders) return "This link has earlier borders, whose probabilities may differ.";
  if (model.chat) return "The map holds the replies.";
  if (isHub && model.prompt.endsWith(" "))
    return "It ends in a space, which makes usual texts unlikely. Leave that out.";
  if (takesChat) return "This text is only continued, often with nothing.";
  return isHub
    ? "Text is taken as typed: a new word needs its space."
    : "The map holds only what may follow it.";
}
