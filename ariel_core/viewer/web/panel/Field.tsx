import type { InputHTMLAttributes } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Layout } from "./inputs";
import { isEnter } from "./keyboard";

interface Props extends Pick<InputHTMLAttributes, "inputMode" | "placeholder" | "title"> {
  label: string;
  value: string;
  layout?: Layout;
  onCommit(text: string): unknown;
}

/**
 * A field that mirrors the view. What is typed takes effect on Enter or on leaving the field, and
 * stays in it until that move has been made or refused.
 */
export function Field({ label, value, onCommit, layout = "labelled", ...attributes }: Props) {
  const id = useId();
  const [draft, setDraft] = useState<string | null>(null);
  const isChanged = useRef(false);
  const commit = async ({ value: text }: HTMLInputElement) => {
    if (!isChanged.current) return;
    isChanged.current = false;
    await onCommit(text);
    setDraft((now) => (now === text ? null : now));
  };
  return (
    <div class={layout}>
      <label for={id}>{label}</label>
      <input
        {...attributes}
        id={id}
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
    </div>
  );
}
