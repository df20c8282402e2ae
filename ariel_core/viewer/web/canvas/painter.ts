// Each layer is painted once, off the screen. A pan or a glide then only moves those pictures.

import { useMemo, useRef } from "preact/hooks";
import { rectOf, UNIT } from "../exact/plane";
import { blocksOf, HATCH } from "./blocks";
import type { Palette } from "./colours";
import { type Size, toBounds, type Viewport } from "./geometry";
import type { Layer } from "./layers";

const TILE = new OffscreenCanvas(1, 1); // of the hatching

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
    const spare = kept.current.filter((old) => !good.includes(old)); // a new canvas is slow to make
    kept.current = (screen[0] && screen[1] ? layers : []).map(
      (layer) =>
        good.find((old) => old.layer === layer) ??
        paint(layer, screen, palette, spare.pop()?.image),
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

function paint(layer: Layer, screen: Size, palette: Palette, image = new OffscreenCanvas(1, 1)) {
  const [context, tile] = [contextOf(image, screen), contextOf(TILE, [HATCH.size, HATCH.size])];
  tile.clearRect(0, 0, HATCH.size, HATCH.size);
  Object.assign(tile, { strokeStyle: palette.hatch }).stroke(new Path2D(HATCH.path));
  const hatch = context.createPattern(TILE, "repeat") as CanvasPattern;
  hatch.setTransform(new DOMMatrix().scale(HATCH.size / TILE.width));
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
  return { layer, screen, palette, legend, image };
}

/** Size a canvas to be as sharp as the screen, and return its context, in pixels of the page. */
export function contextOf(canvas: OffscreenCanvas | HTMLCanvasElement, size: Size) {
  const [width, height] = size.map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D | null;
  if (!context) throw new Error("this browser cannot draw on a canvas");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return context;
}
