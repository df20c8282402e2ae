// What Streamlit hands to a component.

export interface Component<Data> {
  parentElement: HTMLElement | ShadowRoot;
  data: Data;
  setStateValue(name: string, value: unknown): void;
}

/** `viewer.mount` hears it in Python. The id that is returned comes back as the data's `heard`. */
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
