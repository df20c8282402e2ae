// Each layer is painted once, off the screen. A pan or a glide then only moves those pictures.

import { useMemo, useRef } from "preact/hooks";
import { rectOf, UNIT } from "../exact/plane";
import { blocksOf, HATCH } from "./blocks";
import type { Palette } from "./colours";
import { type Size, toBounds, type Viewport } from "./geometry";
import type { Layer } from "./layers";

/** The layers' bitmaps, and the legend of the last that is no tracing. */
export function useBitmaps(
  layers: readonly Layer[],
  { window, screen }: Viewport,
  palette: Palette,
) {
  const kept = useRef<ReturnType<typeof paint>[]>([]);
  return useMemo(() => {
    const good = kept.current.filter(
      (old) => layers.includes(old.layer) && old.screen === screen && old.palette === palette,
    );
    for (const old of kept.current) if (!good.includes(old)) old.image.close();
    kept.current = (screen[0] && screen[1] ? layers : []).map(
      (layer) => good.find((old) => old.layer === layer) ?? paint(layer, screen, palette),
    );
    return {
      bitmaps: kept.current.map(({ image, layer }) => ({
        image,
        rect: rectOf(window, layer.window),
      })),
      legend: kept.current.findLast(({ layer }) => !layer.showsThrough)?.legend,
    };
  }, [layers, window, screen, palette]);
}

function paint(layer: Layer, screen: Size, palette: Palette) {
  const [context, tile] = [contextOf(screen), contextOf([HATCH.size, HATCH.size])];
  Object.assign(tile, { strokeStyle: palette.hatch }).stroke(new Path2D(HATCH.path));
  const hatch = context.createPattern(tile.canvas, "repeat") as CanvasPattern;
  hatch.setTransform(new DOMMatrix().scale(HATCH.size / tile.canvas.width));
  const { blocks, legend } = blocksOf(layer, palette, screen, devicePixelRatio);
  const under = layer.showsThrough && toBounds({ camera: UNIT, screen }, layer.showsThrough);
  for (const { x, y, width, height, fill, isHatched, hasMore } of blocks) {
    for (const fillStyle of isHatched ? [fill, hatch] : [fill])
      Object.assign(context, { fillStyle }).fillRect(x, y, width, height);
    if (!under || !hasMore) continue;
    const [left, top] = [Math.max(x, under.x), Math.max(y, under.y)];
    const across = Math.min(x + width, under.x + under.width) - left;
    const down = Math.min(y + height, under.y + under.height) - top;
    if (across > 0 && down > 0) context.clearRect(left, top, across, down);
  }
  return { layer, screen, palette, legend, image: context.canvas.transferToImageBitmap() };
}

/** The context of a new canvas, which is as sharp as the screen. Its unit is a pixel of the page. */
function contextOf(size: Size): OffscreenCanvasRenderingContext2D {
  const [width, height] = size.map((side) => Math.round(side * devicePixelRatio));
  const context = new OffscreenCanvas(width, height).getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}
