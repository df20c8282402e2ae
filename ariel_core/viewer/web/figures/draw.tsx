import { type ComponentChildren, render } from "preact";
import { Cuts } from "../panel/Cuts";
import { keepTyping } from "../panel/keyboard";
import { Curve } from "./Curve";
import type { FigureData, FigureProps } from "./data";
import { Panels } from "./Panels";
import { Strips } from "./Strips";

export function Figure({ data, ...props }: FigureProps<FigureData>) {
  switch (data.kind) {
    case "panels":
      return <Panels {...props} data={data} />;
    case "strips":
      return <Strips {...props} data={data} />;
    case "curve":
      return <Curve {...props} data={data} />;
    case "cuts":
      return <Cuts cuts={data.cuts} d={data.d} />;
  }
}

const roots = new WeakMap<ParentNode, HTMLElement>();

/** Draw one part of the viewer in a page that is not ours, as tall as it needs to be. */
export function drawAlone(parent: ParentNode, content: ComponentChildren, isDark: boolean): void {
  const root = roots.get(parent) ?? parent.appendChild(document.createElement("div"));
  roots.set(parent, root);
  root.onkeydown = root.onkeyup = keepTyping;
  render(
    <>
      <style>{STYLE_SHEET}</style>
      <div class="viewer figure" data-dark={isDark}>
        {content}
      </div>
    </>,
    root,
  );
}
