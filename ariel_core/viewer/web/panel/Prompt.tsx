// The text that the map continues, or the message that it replies to.

import type { ModelSpec } from "../engine/questions";
import { Refusal, refusalOf } from "../text/refusal";
import { setModel } from "../view/moves";
import type { Mover } from "../view/store";
import { isHub } from "../view/view";
import { useViewer } from "./context";
import { Button, Checkbox, Field } from "./inputs";

/** Move to the cube of another model or prompt, with the latest version of its borders. */
export const changeModel = (mover: Mover, change: Partial<ModelSpec>) =>
  mover.request((now, ask) => setModel(now, ask, { ...now.model, borders: undefined, ...change }));

/** Where a model's own prompt is fixed, the field takes how its texts begin. */
export function PromptField() {
  const { mover, view, about } = useViewer();
  const [{ chat, prompt }, fixed] = [view.model, about?.fixedPrompt];
  let label = chat ? "Message" : "Prompt";
  if (fixed) label = fixed === "message" ? "Reply begins" : "Text begins";
  function explain(error: unknown): never {
    const hint = `Another ${fixed} needs a new recording. “${label}” takes only the first words of what was recorded:`;
    throw fixed ? new Refusal(refusalOf(error).replace(/^The prompt:/, hint)) : error;
  }
  const commit = (text: string) =>
    mover.request((now, ask) =>
      setModel(now, ask, { ...now.model, borders: undefined, prompt: text }).catch(explain),
    );
  const placeholder = chat ? "Ask something" : "words to continue";
  return <Field label={label} placeholder={placeholder} value={prompt} onCommit={commit} />;
}

/** What only a hub model takes. */
export function HubOptions() {
  const { store, view, about } = useViewer();
  const { chat, stop, borders } = view.model;
  const set = (name: keyof ModelSpec) => (isOn: boolean) => changeModel(store, { [name]: isOn });
  return (
    <>
      {(chat || about?.takesChat) && (
        <Checkbox label="Reply as a chat model" checked={chat} onChange={set("chat")} />
      )}
      <Checkbox label="Stop at a sentence's end" checked={stop} onChange={set("stop")} />
      {borders && <Button onClick={() => changeModel(store, {})}>Use the current borders</Button>}
    </>
  );
}

/** What to know of the prompt, which stands beside this note. */
export function PromptNote() {
  const { view, offers, about } = useViewer();
  const { name, prompt, chat, borders } = view.model;
  if (borders) return "This link has earlier borders, whose probabilities may differ. See More.";
  if (chat) return "The map holds the replies.";
  if (!isHub(offers, name)) return "The map holds only what may follow it.";
  if (prompt.endsWith(" "))
    return "It ends in a space, which makes usual texts unlikely. Leave that out.";
  if (about?.takesChat)
    return "This text is only continued, often with nothing. To chat, see More.";
  return "Text is taken as typed: a new word needs its space.";
}
