// Typing is zooming: the map follows the words as they come, and Enter lands on the sentence.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Suggestion } from "../engine/questions";
import { percent, shownToken } from "../text/format";
import { Refusal } from "../text/refusal";
import { fly, showPrefix } from "../view/moves";
import { dimOf, type View } from "../view/view";
import { useAbout, useViewer } from "./context";
import { arrowAmong } from "./keyboard";
import { Form } from "./plain";

const CLOSE = [3, 4]; // in the square, typing has already zoomed in: do not back far out again

export function Search({ view }: { view: View }) {
  const { store } = useViewer();
  const example = useAbout(view.model)?.example;
  const input = useRef<HTMLInputElement>(null);
  const gesture = useRef({}); // all that is typed up to Enter is undone together
  const [text, setText] = useState("");
  const [offer, setOffer] = useState<Suggestion[] | string>([]); // or why there is none
  const { typed } = store.state;
  useLayoutEffect(() => setText((now) => typed ?? now), [typed]);
  useLayoutEffect(() => setOffer([]), [view.model]);

  function type(words: string): void {
    setText(words);
    store.request(
      async (now, ask) => {
        try {
          const { slabs, suggestions } = await ask(now.model, { kind: "complete", text: words });
          setOffer(suggestions);
          return slabs.length || !words ? showPrefix(now, slabs) : now;
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          setOffer(error.message); // it is only half typed, so this is no alert yet
          return now;
        }
      },
      { topic: "search", gesture: gesture.current },
    );
  }

  function land(sentence: string): void {
    setOffer([]);
    store.request((now, ask) => fly(now, ask, sentence, dimOf(now) > 2 ? undefined : CLOSE), {
      topic: "search",
      gesture: gesture.current,
    });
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
    if (key === "Escape") setOffer([]);
    if (/^(\S|Backspace|Escape)$/u.test(key)) input.current?.focus();
  }

  return (
    <Form class="search" onSubmit={() => land(input.current?.value ?? text)} onKeyDown={onKeyDown}>
      <input
        ref={input}
        type="search"
        dir="auto"
        aria-label="Find a sentence"
        placeholder={example ? `Find a sentence, such as “${example}”` : "Find a sentence"}
        autocomplete="off"
        autocapitalize="none"
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => type(currentTarget.value)}
      />
      <button type="submit" class="primary" title="Fly to this sentence (Enter)">
        Fly
      </button>
      {offer.length > 0 && (
        <fieldset class="suggestions" aria-label="Likeliest next words">
          {typeof offer === "string"
            ? offer
            : offer.map((suggestion) => (
                <button
                  type="button"
                  onMouseDown={(event) => event.preventDefault()}
                  onClick={() => choose(suggestion)}
                >
                  <bdi>{shownToken(suggestion.label)}</bdi>{" "}
                  <small>{percent(suggestion.probability)}</small>
                </button>
              ))}
        </fieldset>
      )}
    </Form>
  );
}
