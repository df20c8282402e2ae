// Typing is zooming: the map follows the words as they come, and Enter lands on the sentence.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Ask, Suggestion } from "../engine/questions";
import { percent, shownToken } from "../text/format";
import { refusalOf } from "../text/refusal";
import { fly, showPrefix } from "../view/moves";
import { dimOf, type View } from "../view/view";
import { useViewer } from "./context";
import { Button, Form } from "./inputs";
import { arrowAmong } from "./keyboard";

const CLOSE = [3, 4]; // in the square, typing has already zoomed in: do not back far out again

export function SearchBox() {
  const { store, view, about } = useViewer();
  const example = about?.example.trim().split("\n")[0]; // the field holds one line
  const input = useRef<HTMLInputElement>(null);
  const gesture = useRef({}); // all that is typed up to Enter is undone together
  const [text, setText] = useState("");
  const [hints, setHints] = useState<Suggestion[] | string>([]); // or why there are none
  const { typed } = store.state;
  useLayoutEffect(() => setText((now) => typed ?? now), [typed]);
  useLayoutEffect(() => setHints([]), [view.model]);

  const request = (move: (view: View, ask: Ask) => Promise<View>) =>
    store.request(move, { topic: "search", gesture: gesture.current });

  function type(words: string): void {
    setText(words);
    request(async (now, ask) => {
      try {
        const { slabs, suggestions } = await ask(now.model, { kind: "complete", text: words });
        setHints(suggestions);
        return slabs.length || !words ? showPrefix(now, slabs) : now;
      } catch (error) {
        setHints(refusalOf(error)); // it is only half typed, so this is no alert yet
        return now;
      }
    });
  }

  function land(sentence: string): void {
    setHints([]);
    request((now, ask) => fly(now, ask, sentence, dimOf(now) > 2 ? undefined : CLOSE));
    gesture.current = {};
  }

  function choose(suggestion: Suggestion): void {
    input.current?.focus();
    setText(suggestion.text);
    (suggestion.ends ? land : type)(suggestion.text);
  }

  /** Up and down lead from the field to the suggested words, and typing leads back. */
  function onKeyDown(event: KeyboardEvent): void {
    const { key, target } = event;
    const isInField = target === input.current;
    if (!isInField || key === "ArrowDown" || key === "ArrowUp") {
      arrowAmong(event, "input, .suggestions button");
    }
    if (key === "Escape") setHints([]);
    if (/^(\S|Backspace|Escape)$/u.test(key)) input.current?.focus();
  }

  const button = (suggestion: Suggestion) => (
    <Button onMouseDown={(event) => event.preventDefault()} onClick={() => choose(suggestion)}>
      <bdi>{shownToken(suggestion.label)}</bdi> <small>{percent(suggestion.probability)}</small>
    </Button>
  );

  return (
    <Form class="search" onSubmit={() => land(input.current?.value ?? text)} onKeyDown={onKeyDown}>
      <input
        ref={input}
        type="search"
        dir="auto"
        aria-label="Find a sentence"
        placeholder={example ? `Find a sentence, such as “${example}”` : "Find a sentence"}
        enterKeyHint="search"
        autocomplete="off"
        autocapitalize="none"
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => type(currentTarget.value)}
      />
      {hints.length > 0 && (
        <fieldset class="suggestions" aria-label="Likeliest next words">
          {typeof hints === "string" ? hints : hints.map(button)}
        </fieldset>
      )}
    </Form>
  );
}
