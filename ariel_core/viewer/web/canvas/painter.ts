import { rectOf, UNIT } from "../exact/plane";
import { blocksOf, HATCH } from "./blocks";
import type { Legend, Palette } from "./colours";
import { type Bounds, type Size, toBounds, toPixel, type Viewport } from "./geometry";
import { baseOf, type Layer } from "./layers";

interface Bitmap {
  canvas: HTMLCanvasElement;
  layer?: Layer;
  settings?: string;
  legend?: Legend;
}

/** Paints each layer once, off the screen. A pan or a glide then only moves those two pictures. */
export class Painter {
  private readonly bitmaps = [0, 1].map(
    (): Bitmap => ({ canvas: document.createElement("canvas") }),
  );

  /** Paint the layers that have changed, and return the legend of the base layer. */
  prepare(layers: readonly Layer[], screen: Size, palette: Palette): Legend | undefined {
    if (!screen[0] || !screen[1]) return undefined;
    const settings = String([screen, palette.isDark, devicePixelRatio]);
    for (const layer of layers) {
      const spare = this.bitmaps.find((held) => !held.layer || !layers.includes(held.layer));
      const bitmap = this.bitmapOf(layer) ?? spare;
      if (!bitmap || (bitmap.layer === layer && bitmap.settings === settings)) continue;
      const legend = paint(bitmap.canvas, layer, screen, palette);
      Object.assign(bitmap, { layer, settings, legend });
    }
    return this.bitmapOf(baseOf(layers))?.legend;
  }

  show(canvas: HTMLCanvasElement, layers: readonly Layer[], viewport: Viewport): void {
    const { window, camera, screen } = viewport;
    const context = contextOf(canvas, screen);
    context.clearRect(0, 0, ...screen);
    context.imageSmoothingEnabled = false; // it is in motion, or at its own size
    const last = layers.at(-1);
    const isCovered = camera === UNIT && last?.window === window && !last.showsThrough;
    for (const layer of isCovered ? [last] : layers) {
      const source = this.bitmapOf(layer)?.canvas;
      const rect = rectOf(window, layer.window);
      const to = toBounds(viewport, rect);
      if (!source || !to?.width || !to.height) continue;
      const [left, top] = toPixel(viewport, [rect[0], rect[3]]);
      const [right, bottom] = toPixel(viewport, [rect[1], rect[2]]);
      const [kx, ky] = [source.width / (right - left), source.height / (bottom - top)];
      const from = [(to.x - left) * kx, (to.y - top) * ky, to.width * kx, to.height * ky] as const;
      context.drawImage(source, ...from, to.x, to.y, to.width, to.height);
    }
  }

  private bitmapOf = (layer?: Layer) => this.bitmaps.find((held) => held.layer === layer);
}

function paint(canvas: HTMLCanvasElement, layer: Layer, screen: Size, palette: Palette): Legend {
  const context = contextOf(canvas, screen);
  const { blocks, legend } = blocksOf(layer, palette, screen, devicePixelRatio);
  const under = layer.showsThrough && toBounds({ camera: UNIT, screen }, layer.showsThrough);
  const hatch = hatching(context, palette);
  for (const block of blocks) {
    for (const fill of block.isHatched && hatch ? [block.fill, hatch] : [block.fill]) {
      context.fillStyle = fill;
      context.fillRect(block.x, block.y, block.width, block.height);
    }
    if (under && block.hasMore) clearWithin(context, block, under);
  }
  return legend;
}

function hatching(context: CanvasRenderingContext2D, palette: Palette): CanvasPattern | null {
  const tile = document.createElement("canvas");
  const pen = contextOf(tile, [HATCH.size, HATCH.size]);
  pen.strokeStyle = palette.hatch;
  pen.stroke(new Path2D(HATCH.path));
  const pattern = context.createPattern(tile, "repeat");
  pattern?.setTransform(new DOMMatrix().scale(HATCH.size / tile.width));
  return pattern;
}

function clearWithin(context: CanvasRenderingContext2D, a: Bounds, b: Bounds): void {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  if (width > 0 && height > 0) context.clearRect(x, y, width, height);
}

/** Size a canvas, with `density` of its pixels to one of the page, and return its context. */
export function contextOf(canvas: HTMLCanvasElement, screen: Size, density = devicePixelRatio) {
  const [width, height] = screen.map((size) => Math.round(size * density));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  context.setTransform(density, 0, 0, density, 0, 0);
  return context;
}
