import type { InputHTMLAttributes } from "preact";
import { useRef, useState } from "preact/hooks";
import { isEnter } from "./keyboard";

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
  const isChanged = useRef(false);
  const commit = async ({ value: text }: HTMLInputElement) => {
    if (!isChanged.current) return;
    isChanged.current = false;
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
        onInput={({ currentTarget }) => {
          isChanged.current = true;
          setDraft(currentTarget.value);
        }}
        onChange={({ currentTarget }) => commit(currentTarget)}
        onKeyDown={(event) => isEnter(event) && commit(event.currentTarget)}
      />
    </>
  );
}
