import type { RefObject } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { ModelSpec, Named } from "../engine/questions";
import { bitsOf } from "../exact/box";
import { type Plane, pointAt } from "../exact/plane";
import { useReading } from "../panel/context";
import { odds, shown } from "../text/format";
import { type Pixel, toBounds, toPlace } from "./camera";
import { pixelOf } from "./gestures";
import type { Layer } from "./layers";
import { labelAt, namedAt, regionAt } from "./pointing";
import type { TextLayout } from "./text-layout";

interface Props {
  canvas: RefObject<HTMLCanvasElement | null>;
  model: ModelSpec;
  plane: Plane;
  layout: TextLayout;
  layer?: Layer;
  onHover?: (text?: Named) => void;
}

/** The whole sentence under the mouse: the one that a click there would read. */
export function Tip({ canvas, model, plane, layout, layer, onHover }: Props) {
  const { window, camera, screen } = layout;
  const [pixel, setPixel] = useState<Pixel | null>(null);
  useEffect(() => {
    const element = canvas.current;
    const follow = (event: PointerEvent) => {
      const isHovering =
        event.type === "pointermove" && event.pointerType !== "touch" && !event.buttons;
      setPixel(element && isHovering ? pixelOf(element, event) : null);
    };
    element?.addEventListener("pointermove", follow);
    element?.addEventListener("pointerleave", follow);
    element?.addEventListener("pointerdown", follow);
    element?.addEventListener("wheel", () => setPixel(null), { passive: true });
  }, []);

  const region = pixel && regionAt(layout, layer, pixel);
  const drawn =
    pixel && (labelAt(layout, pixel)?.landmark ?? (region?.kind === "sentence" ? region : null));
  const point = useMemo(
    () => (pixel && !drawn ? pointAt(plane, window, toPlace(camera, screen, pixel)) : null),
    [pixel, !drawn, plane, window, camera],
  );
  const { recent } = useReading(model, point);
  const { text, ending } = (pixel && (drawn ?? recent)) || {};
  useEffect(() => onHover?.(text === undefined ? undefined : { text, ending }), [text, ending]);
  if (!pixel) return null;

  const bits = drawn?.bits ?? (recent && bitsOf(recent.cuts.map(({ slab }) => slab)));
  const box = drawn && toBounds(camera, screen, drawn.rect);
  const [x, y] = pixel;
  const position = {
    ...(x < screen[0] / 2 ? { left: `${x + 16}px` } : { right: `${screen[0] - x + 12}px` }),
    ...(y < screen[1] - 100 ? { top: `${y + 18}px` } : { bottom: `${screen[1] - y + 12}px` }),
  };
  return (
    <>
      {box && (
        <div
          class="hovered"
          style={{
            left: `${box.x}px`,
            top: `${box.y}px`,
            width: `${box.width}px`,
            height: `${box.height}px`,
          }}
        />
      )}
      <div class="tip" role="tooltip" style={position}>
        <b dir="auto">{text === undefined ? "…" : shown(text)}</b>
        {bits !== undefined && <span>{odds(bits, ending)}</span>}
        {namedAt(layout, layer, pixel) && <span>Double-click the name to look inside.</span>}
      </div>
    </>
  );
}
