// A page that takes some typed lines: a visitor's sentences, or a lecturer's links.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { refusalOf } from "../text/refusal";
import { Alert, Form } from "./inputs";

interface Props {
  title: string;
  lead: string; // what to type
  label: string;
  text: string;
  example: string;
  action: string; // what the button says
  onInput(text: string): void;
  onSubmit(): unknown;
  children?: ComponentChildren; // above the button
}

export function TextPage(props: Props) {
  const { title, lead, label, text, example, action, onInput, onSubmit, children } = props;
  const [refused, setRefused] = useState<{ text: string; problem: string }>();
  const refuse = (error: unknown) => setRefused({ text, problem: refusalOf(error) });
  return (
    <Form class="typing" onSubmit={() => Promise.resolve().then(onSubmit).catch(refuse)}>
      <h1>{title}</h1>
      <p>{lead}</p>
      <textarea
        aria-label={label}
        dir="auto"
        placeholder={example}
        value={text}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
      {refused?.text === text && <Alert>{refused.problem}</Alert>}
      {children}
      <button type="submit" class="primary">
        {action}
      </button>
    </Form>
  );
}
