// Controls that know nothing of a map.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isEnter } from "./keyboard";

interface OneOf<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, label: string, title?: string])[];
  onChange(value: Value): void;
}

/** In a toolbar the label is as wide as its text. A `setting` is a row of the side panel. */
export function Select({ label, value, options, onChange, row = "labelled" }: SelectProps) {
  const id = label.toLowerCase().replaceAll(" ", "-");
  return (
    <div class={row}>
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([option, text]) => (
          <option value={option}>{text}</option>
        ))}
      </select>
    </div>
  );
}

type SelectProps = OneOf<string> & { row?: "labelled" | "setting" };

export function ButtonGroup<Value>({ label, value, options, onChange }: OneOf<Value>) {
  return (
    <fieldset class="group" aria-label={label}>
      {options.map(([id, text, title]) => (
        <button
          type="button"
          title={title}
          aria-pressed={id === value}
          onClick={() => onChange(id)}
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export const CloseButton = ({ what, onClick }: { what: string; onClick(): void }) => (
  <button type="button" class="close" aria-label={`Close the ${what}`} onClick={onClick}>
    ×
  </button>
);

/** It scrolls into sight when it appears, unless it tells of trouble that nobody has just caused. */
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

/** A browser's own submitting is forbidden in a sandboxed frame, and JupyterLab swallows it. */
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
