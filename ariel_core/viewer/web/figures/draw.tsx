import { render } from "preact";
import type { FigureData, FigureProps } from "./data";
import { Panels } from "./Panels";
import { Strips } from "./Strips";

export function Figure(props: FigureProps<FigureData>) {
  const { data } = props;
  return data.kind === "panels" ? (
    <Panels {...props} data={data} />
  ) : (
    <Strips {...props} data={data} />
  );
}

/** A host calls this whenever anything has changed. The choices are the host's to keep. */
export function drawFigure(root: Element, props: FigureProps<FigureData>, isDark: boolean): void {
  render(
    <>
      <style>{STYLE_SHEET}</style>
      <div class="viewer figure" data-dark={isDark}>
        <Figure {...props} />
      </div>
    </>,
    root,
  );
}
