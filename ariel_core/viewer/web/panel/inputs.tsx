// Controls that know nothing of a map.

import type { ButtonHTMLAttributes, ComponentChildren, InputHTMLAttributes } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAhead } from "./hooks";
import { isEnter } from "./keyboard";

export type ButtonProps = Omit<ButtonHTMLAttributes<HTMLButtonElement>, "role"> & { role?: "tab" };

/** A button that submits no form. */
export const Button = (props: ButtonProps) => <button type="button" {...props} />;

export const CloseButton = ({ what, onClick }: { what: string; onClick(): void }) => (
  <Button class="close" aria-label={`Close the ${what}`} onClick={onClick}>
    ×
  </Button>
);

type CheckboxProps = { label: string; checked: boolean; onChange(checked: boolean): void };

export const Checkbox = ({ label, checked, onChange }: CheckboxProps) => (
  <label>
    <input type="checkbox" checked={checked} onChange={() => onChange(!checked)} /> {label}
  </label>
);

interface FieldProps extends Pick<InputHTMLAttributes, "inputMode" | "placeholder" | "title"> {
  label: string;
  value: string;
  onCommit(text: string): unknown;
}

/** What is typed takes effect on Enter or on leaving the field, and stays until that has ended. */
export function Field({ label, value, onCommit, ...attributes }: FieldProps) {
  const [[draft, setDraft], [shown, showUntil]] = [useState<string>(), useAhead(value)];
  function commit(): void {
    if (draft !== undefined) showUntil(draft, onCommit(draft));
    setDraft(undefined);
  }
  return (
    <label class="field">
      <span>{label}</span>
      <input
        {...attributes}
        type="text"
        autocomplete="off"
        value={draft ?? shown}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onBlur={commit}
        onKeyDown={(event) => isEnter(event) && commit()}
      />
    </label>
  );
}

interface OneOf<Value> {
  label: string;
  value: Value;
  /** An option's `note` is a button's tooltip, or in a menu the heading that it stands under. */
  options: readonly (readonly [value: Value, label: string, note?: string])[];
  onChange(value: Value): unknown;
}

/** A menu. It shows the chosen option while `onChange` is still at work. */
export function Select<Value extends string>({ label, value, options, onChange }: OneOf<Value>) {
  const [shown, showUntil] = useAhead(value);
  const choose = (option: string) => showUntil(option as Value, onChange(option as Value));
  const groups = [...new Set(options.map(([, , note]) => note))].map((heading) => {
    const own = options.filter(([, , note]) => note === heading);
    const lines = own.map(([option, text]) => <option value={option}>{text}</option>);
    return heading ? <optgroup label={heading}>{lines}</optgroup> : lines;
  });
  return (
    <label class="field">
      <span>{label}</span>
      <select aria-label={label} value={shown} onChange={(e) => choose(e.currentTarget.value)}>
        {groups}
      </select>
    </label>
  );
}

export const ButtonGroup = <Value,>({ label, value, options, onChange }: OneOf<Value>) => (
  <fieldset class="group" aria-label={label}>
    {options.map(([id, text, title]) => (
      <Button title={title} aria-pressed={id === value} onClick={() => onChange(id)}>
        {text}
      </Button>
    ))}
  </fieldset>
);

/** A message, which scrolls into sight unless it tells of trouble that nobody has just caused. */
export function Alert({ kind, children }: { kind?: string; children: ComponentChildren }) {
  const self = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (kind !== "trouble") self.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <p ref={self} class="toast" role="alert" data-kind={kind}>
      {children}
    </p>
  );
}

interface FormProps {
  class?: string;
  onSubmit(fields: FormData): void;
  onKeyDown?(event: KeyboardEvent): void;
  children: ComponentChildren;
}

/** A form that calls `onSubmit` itself: a sandboxed frame and JupyterLab both block submitting. */
export function Form({ onSubmit, onKeyDown, ...attributes }: FormProps) {
  function submit(event: Event): void {
    event.preventDefault();
    onSubmit(new FormData(event.currentTarget as HTMLFormElement));
  }
  const isOn = ({ target }: Event, selector: string) => (target as Element).matches(selector);
  return (
    <form
      {...attributes}
      onClick={(event) => isOn(event, "[type=submit]") && submit(event)}
      onKeyDown={(event) => (isEnter(event) && isOn(event, "input") ? submit : onKeyDown)?.(event)}
    />
  );
}

interface ListRowProps {
  tag: string | number;
  text: ComponentChildren;
  onClick?(): void; // makes the text a link
  children?: ComponentChildren; // a note at the row's end
}

/** An item of a list of class `rows`. */
export function ListRow({ tag, text, onClick, children }: ListRowProps) {
  const Text = onClick ? Button : "span";
  return (
    <li>
      <span class="tag">{tag}</span>
      <Text class={onClick ? "text link" : "text"} dir="auto" onClick={onClick}>
        {text}
      </Text>
      <span class="note">{children}</span>
    </li>
  );
}
