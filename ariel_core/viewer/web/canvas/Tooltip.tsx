import type { RefObject } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { bitsOf, slabsOf } from "../exact/box";
import { pointAt } from "../exact/plane";
import { useReading } from "../panel/context";
import { describeProbability, shown } from "../text/format";
import { type Bounds, type Pixel, toBounds, toPlace } from "./geometry";
import { pixelOf } from "./gestures";
import { labelAt, namedRectAt, regionAt } from "./hit-testing";
import type { Layer } from "./layers";
import type { PaneProps } from "./Pane";
import type { TextLayout } from "./text-layout";

interface Props extends Pick<PaneProps, "view" | "onHover"> {
  canvas: RefObject<HTMLCanvasElement | null>;
  layout: TextLayout;
  layer?: Layer;
}

/** Shows the whole sentence under the mouse: the one that a click there would read. */
export function Tooltip({ canvas, view: { model, plane }, layout, layer, onHover }: Props) {
  const { window, camera, screen } = layout;
  const [pixel, setPixel] = useState<Pixel | null>(null);
  useEffect(() => {
    const element = canvas.current;
    const follow = (event: MouseEvent) => {
      const isTouch = event instanceof PointerEvent && event.pointerType === "touch";
      const isHovering = event.type === "pointermove" && !isTouch && !event.buttons;
      setPixel(element && isHovering ? pixelOf(element, event) : null);
    };
    for (const type of ["pointermove", "pointerleave", "pointerdown", "wheel"] as const) {
      element?.addEventListener(type, follow, { passive: true });
    }
  }, []);

  const region = pixel && layer && regionAt(layout, layer, pixel);
  const drawn =
    pixel && (labelAt(layout, pixel)?.landmark ?? (region?.kind === "sentence" ? region : null));
  const point = useMemo(
    () => (pixel && !drawn ? pointAt(plane, window, toPlace(layout, pixel)) : null),
    [pixel, !drawn, plane, window, camera],
  );
  const { recent } = useReading(model, point);
  const { text, ending } = (pixel && (drawn ?? recent)) || {};
  useEffect(() => onHover?.(text === undefined ? undefined : { text, ending }), [text, ending]);
  if (!pixel) return null;

  const bits = drawn?.bits ?? (recent && bitsOf(slabsOf(recent)));
  const box = drawn && toBounds(layout, drawn.rect);
  const [x, y] = pixel;
  const position = {
    ...(x < screen[0] / 2 ? { left: `${x + 16}px` } : { right: `${screen[0] - x + 12}px` }),
    ...(y < screen[1] - 100 ? { top: `${y + 18}px` } : { bottom: `${screen[1] - y + 12}px` }),
  };
  return (
    <>
      {box && <div class="hovered" style={inPixels(box)} />}
      <div class="tip" role="tooltip" style={position}>
        <b dir="auto">{text === undefined ? "…" : shown(text)}</b>
        {bits !== undefined && <span>{describeProbability(bits, ending)}</span>}
        {namedRectAt(layout, pixel) && <span>Double-click the name to look inside.</span>}
      </div>
    </>
  );
}

const inPixels = ({ x, y, width, height }: Bounds): string =>
  `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
