import { useEffect, useMemo } from "preact/hooks";
import { bitsOf, slabsOf } from "../exact/box";
import { pointAt, rectOf } from "../exact/plane";
import { useReading } from "../panel/context";
import { describeProbability, shown } from "../text/format";
import { contains, outOf, type Pixel, rescaled, toBounds, toPlace } from "./geometry";
import { labelAt, namedRectAt } from "./gesture-handlers";
import type { Layer } from "./layers";
import type { PaneProps } from "./Pane";
import type { TextLayout } from "./text-layout";

type Props = Pick<PaneProps, "view" | "onHover"> & {
  layout: TextLayout;
  layer?: Layer;
  pixel?: Pixel;
};

/** Shows the whole sentence under the mouse: the one that a click there would read. */
export function Tooltip({ view: { model, plane }, layout, layer, pixel, onHover }: Props) {
  const { window, camera, screen } = layout;
  const drawn = pixel && (labelAt(layout, pixel)?.landmark ?? sentenceAt(layout, pixel, layer));
  const point = useMemo(
    () => (pixel && !drawn ? pointAt(plane, window, toPlace(layout, pixel)) : null),
    [pixel, !drawn, plane, window, camera],
  );
  const { recent } = useReading(model, point);
  const { text, ending } = (pixel && (drawn ?? recent)) || {};
  useEffect(() => onHover?.(text === undefined ? undefined : { text, ending }), [text, ending]);
  if (!pixel) return null;

  const bits = drawn?.bits ?? (recent && bitsOf(slabsOf(recent)));
  const [x, y] = pixel;
  const position = {
    ...(x < screen[0] / 2 ? { left: `${x + 16}px` } : { right: `${screen[0] - x + 12}px` }),
    ...(y < screen[1] - 100 ? { top: `${y + 18}px` } : { bottom: `${screen[1] - y + 12}px` }),
  };
  return (
    <>
      <svg class="hovered" aria-hidden="true">
        {drawn && <rect {...toBounds(layout, drawn.rect)} />}
      </svg>
      <div class="tip" role="tooltip" style={position}>
        <b dir="auto">{text === undefined ? "…" : shown(text)}</b>
        {bits !== undefined && <span>{describeProbability(bits, ending)}</span>}
        {namedRectAt(layout, pixel) && <span>Double-click the name to look inside.</span>}
      </div>
    </>
  );
}

/** The drawn sentence at a pixel, with its rectangle in the units of the current window. */
function sentenceAt(layout: TextLayout, pixel: Pixel, layer?: Layer) {
  if (!layer) return undefined;
  const place = outOf(rectOf(layer.window, layout.window), toPlace(layout, pixel));
  const region = layer.scene.regions.findLast(({ rect }) => contains(rect, place));
  return region?.kind === "sentence"
    ? rescaled(region, rectOf(layout.window, layer.window))
    : undefined;
}
