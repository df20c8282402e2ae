// On the page Replies, the toolbar's text box and menu ask a hub model for a new recording.

import { isHub } from "../view/view";
import { type Query, useViewer } from "./context";
import { Form } from "./inputs";
import { ModelSelect, useModels } from "./ModelSelect";

type Props = { query: Query; onChange(change: Partial<Query>): void };

export function Asking({ query, onChange }: Props) {
  const { offers, services } = useViewer();
  const { entries } = useModels();
  const asked = offers
    .filter(({ name }) => isHub(offers, name))
    .map(({ name, chat }) => ({
      value: name,
      text: chat ? `Ask ${name}` : `Have ${name} continue it`,
      group: "For your message",
      open: () => onChange({ model: name }),
    }));
  const others = offers.filter(({ gallery, canGrow }) => !gallery && !canGrow);
  const recorded = entries.filter(({ value }) => others.every(({ name }) => name !== value));
  return (
    <>
      <Form class="search asking" onSubmit={() => services.askModel?.(query)}>
        <input
          type="text"
          dir="auto"
          aria-label="Your message"
          placeholder="Type a message and press Enter, such as “Pick a letter.”"
          enterKeyHint="send"
          autocomplete="off"
          value={query.text}
          onInput={({ currentTarget }) => onChange({ text: currentTarget.value })}
        />
      </Form>
      <ModelSelect label="Model" entries={[...asked, ...recorded]} value={query.model} />
    </>
  );
}
