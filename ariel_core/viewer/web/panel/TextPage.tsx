// A page that takes some typed lines: a visitor's sentences, or a lecturer's links.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { refusalOf } from "../text/refusal";
import { Alert, Form } from "./inputs";

interface Props {
  title: string;
  label: string;
  initial: string;
  example: string;
  action(text: string): string; // what the button says
  warning?(text: string): ComponentChildren; // of what the button would do
  options?: ComponentChildren; // controls, above the button
  onInput(text: string): void;
  onSubmit(text: string): Promise<void> | void;
  children: ComponentChildren; // what to type
}

export function TextPage(props: Props) {
  const { title, label, example, action, warning, options, onInput, onSubmit, children } = props;
  const [text, setText] = useState(props.initial);
  const [problem, setProblem] = useState("");

  async function submit(): Promise<void> {
    try {
      await onSubmit(text);
    } catch (error) {
      setProblem(refusalOf(error));
    }
  }

  return (
    <Form class="typing" onSubmit={submit}>
      <h1>{title}</h1>
      <p>{children}</p>
      <textarea
        aria-label={label}
        dir="auto"
        placeholder={example}
        value={text}
        onInput={({ currentTarget: { value } }) => {
          setText(value);
          setProblem("");
          onInput(value);
        }}
      />
      {problem && <Alert>{problem}</Alert>}
      {warning?.(text) && (
        <Alert kind="dropped">
          <span>{warning(text)}</span>
        </Alert>
      )}
      {options}
      <button type="submit" class="primary">
        {action(text)}
      </button>
    </Form>
  );
}
