import type { InputHTMLAttributes } from "preact";
import { useState } from "preact/hooks";

type Props = { label: string; value: string; onCommit: (text: string) => unknown } & Pick<
  InputHTMLAttributes,
  "id" | "class" | "inputMode" | "placeholder" | "title"
>;

/**
 * A field that mirrors the view. What is typed takes effect on Enter or on leaving the field, and
 * stays in it until that move has been made or refused.
 */
export function Field({ label, value, onCommit, ...attributes }: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  const commit = async (text: string) => {
    await onCommit(text);
    setDraft((now) => (now === text ? null : now));
  };
  return (
    <>
      <label for={attributes.id}>{label}</label>
      <input
        {...attributes}
        type="text"
        autocomplete="off"
        value={draft ?? value}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onChange={({ currentTarget }) => commit(currentTarget.value)}
      />
    </>
  );
}
