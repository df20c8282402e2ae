// Controls that know nothing of a map.

import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isEnter } from "./keyboard";

export type ButtonProps = Omit<ButtonHTMLAttributes<HTMLButtonElement>, "role"> & { role?: "tab" };

/** A button that submits no form. */
export const Button = (props: ButtonProps) => <button type="button" {...props} />;

type CheckboxProps = { label: string; checked: boolean; onChange(): void };

export const Checkbox = ({ label, ...attributes }: CheckboxProps) => (
  <label>
    <input type="checkbox" {...attributes} /> {label}
  </label>
);

/** In a toolbar a label is as wide as its text. A `setting` or a `row` fills the side panel. */
export type Layout = "labelled" | "setting" | "row";

interface OneOf<Value> {
  label: string;
  value: Value;
  /** An option's `note` is a button's tooltip, or in a menu the heading that it stands under. */
  options: readonly (readonly [value: Value, label: string, note?: string])[];
  onChange(value: Value): void;
}

export function Select<Value extends string>(
  props: OneOf<Value> & { id?: string; layout?: Layout },
) {
  const { label, value, options, onChange, layout = "labelled" } = props;
  const id = props.id ?? label.toLowerCase().replaceAll(" ", "-");
  const under = (heading?: string) =>
    options.flatMap(([option, text, note]) =>
      note === heading ? [<option value={option}>{text}</option>] : [],
    );
  const headings = [...new Set(options.map(([, , note]) => note))];
  return (
    <div class={layout}>
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value as Value)}
      >
        {headings.map((heading) =>
          heading ? <optgroup label={heading}>{under(heading)}</optgroup> : under(),
        )}
      </select>
    </div>
  );
}

export function ButtonGroup<Value>({ label, value, options, onChange }: OneOf<Value>) {
  return (
    <fieldset class="group" aria-label={label}>
      {options.map(([id, text, title]) => (
        <Button title={title} aria-pressed={id === value} onClick={() => onChange(id)}>
          {text}
        </Button>
      ))}
    </fieldset>
  );
}

export const CloseButton = ({ what, onClick }: { what: string; onClick(): void }) => (
  <Button class="close" aria-label={`Close the ${what}`} onClick={onClick}>
    ×
  </Button>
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
  note?: string;
  onClick?(): void; // makes the text a link
  children?: ComponentChildren;
}

/** An item of a list of class `rows`. */
export function ListRow({ tag, text, note, onClick, children }: ListRowProps) {
  const Text = onClick ? Button : "span";
  return (
    <li>
      <span class="tag">{tag}</span>
      <Text class={onClick ? "text link" : "text"} dir="auto" onClick={onClick}>
        {text}
      </Text>
      {note && <span class="note">{note}</span>}
      {children}
    </li>
  );
}
