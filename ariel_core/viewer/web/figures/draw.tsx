import { render } from "preact";
import type { FigureData, FigureProps } from "./data";
import { Panels } from "./Panels";
import { Strips } from "./Strips";

/** A host calls this whenever anything has changed. The choices are the host's to keep. */
export function drawFigure(root: Element, props: FigureProps<FigureData>, isDark: boolean): void {
  const { data } = props;
  render(
    <>
      <style>{STYLE_SHEET}</style>
      <div class="viewer figure" data-dark={isDark}>
        {data.kind === "panels" ? (
          <Panels {...props} data={data} />
        ) : (
          <Strips {...props} data={data} />
        )}
      </div>
    </>,
    root,
  );
}
