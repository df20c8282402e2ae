// What every host puts around its content.

import type { ComponentChildren } from "preact";

/** Whether an element of a page that is not ours has light text. */
export const hasLightText = (element: Element): boolean =>
  Number(getComputedStyle(element).color.match(/\d+/)) > 128;

/** Keep typed characters from the page's shortcuts, which cannot see a field in a shadow root. */
const keepTyping = (event: KeyboardEvent) => event.key.length === 1 && event.stopPropagation();

type Props = { kind?: "figure" | "site"; isDark: boolean; children: ComponentChildren };

export const Frame = ({ kind, isDark, children }: Props) => (
  // biome-ignore lint/a11y/noStaticElementInteractions: it only stops keys
  <div
    class={`viewer ${kind ?? ""}`}
    data-dark={isDark}
    onKeyDown={keepTyping}
    onKeyUp={keepTyping}
  >
    <style>{STYLE_SHEET}</style>
    {children}
  </div>
);
