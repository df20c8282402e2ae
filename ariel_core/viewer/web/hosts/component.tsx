// What Streamlit hands to a component, and what our components share.

import { type ComponentChildren, render } from "preact";
import { keepTyping } from "../panel/keyboard";

export interface Component<Data> {
  parentElement: HTMLElement | ShadowRoot;
  data: Data;
  setStateValue(name: string, value: unknown): void;
}

/** Send a message to `viewer.mount` in Python. The id that is returned comes back as `heard`. */
export function send(component: Component<unknown>, message: object): number {
  const id = Math.random();
  component.setStateValue("message", { id, ...message });
  return id;
}

/** Whether the page around has light text. */
export function isDark(parent: HTMLElement | ShadowRoot): boolean {
  const { color } = getComputedStyle(parent instanceof ShadowRoot ? parent.host : parent);
  return Number(color.match(/\d+/)) > 128;
}

const roots = new WeakMap<ParentNode, HTMLElement>();

/** Draw one part of the viewer in a page that is not ours, as tall as it needs to be. */
export function drawAlone(
  { parentElement: parent }: Component<unknown>,
  content: ComponentChildren,
): void {
  const root = roots.get(parent) ?? parent.appendChild(document.createElement("div"));
  roots.set(parent, root);
  root.onkeydown = root.onkeyup = keepTyping;
  render(
    <>
      <style>{STYLE_SHEET}</style>
      <div class="viewer figure" data-dark={isDark(parent)}>
        {content}
      </div>
    </>,
    root,
  );
}
