// What Streamlit hands to a component.

export interface Component<Data> {
  parentElement: HTMLElement | ShadowRoot;
  data: Data;
  setStateValue(name: string, value: unknown): void;
}

/** Whether the page around has light text. */
export function isDark(parent: HTMLElement | ShadowRoot): boolean {
  const { color } = getComputedStyle(parent instanceof ShadowRoot ? parent.host : parent);
  return Number(color.match(/\d+/)) > 128;
}
