import { type Rect, rectOf, UNIT, type Window } from "../exact/plane";
import { blocksOf, HATCH } from "./blocks";
import { type Bounds, type Size, toBounds, toPixel } from "./camera";
import type { Legend, Palette } from "./colours";
import type { Layer } from "./layers";

interface Bitmap {
  canvas: HTMLCanvasElement;
  layer?: Layer;
  look?: string;
  legend?: Legend;
}

/** Paints each layer once, off the screen. A pan or a glide then only moves those two pictures. */
export class Painter {
  private readonly bitmaps: Bitmap[] = [0, 1].map(() => ({
    canvas: document.createElement("canvas"),
  }));

  /** Bring the bitmaps up to date, and give the legend of the base. */
  prepare(layers: readonly Layer[], screen: Size, palette: Palette): Legend | undefined {
    const look = String([screen, palette.isDark, devicePixelRatio]);
    let legend: Legend | undefined;
    for (const layer of layers) {
      const bitmap =
        this.bitmaps.find((held) => held.layer === layer) ??
        this.bitmaps.find((held) => !held.layer || !layers.includes(held.layer));
      if (bitmap && (bitmap.layer !== layer || bitmap.look !== look)) {
        const context = contextOf(bitmap.canvas, screen);
        const painted = blocksOf(layer, palette, screen, devicePixelRatio);
        const under = layer.showsThrough && toBounds(UNIT, screen, layer.showsThrough);
        const hatch = hatching(context, palette);
        for (const block of painted.blocks) {
          for (const fill of block.isHatched && hatch ? [block.fill, hatch] : [block.fill]) {
            context.fillStyle = fill;
            context.fillRect(block.x, block.y, block.width, block.height);
          }
          if (under && block.hasMore) clearWithin(context, block, under);
        }
        Object.assign(bitmap, { layer, look, legend: painted.legend });
      }
      if (!layer.showsThrough) legend = bitmap?.legend;
    }
    return legend;
  }

  show(
    canvas: HTMLCanvasElement,
    layers: readonly Layer[],
    window: Window,
    camera: Rect,
    screen: Size,
  ) {
    const context = contextOf(canvas, screen);
    context.clearRect(0, 0, ...screen);
    context.imageSmoothingEnabled = false; // it is in motion, or at its own size
    const isCovered =
      camera === UNIT && layers.at(-1)?.window === window && !layers.at(-1)?.showsThrough;
    for (const layer of isCovered ? layers.slice(-1) : layers) {
      const source = this.bitmaps.find((held) => held.layer === layer)?.canvas;
      const rect = rectOf(window, layer.window);
      const to = toBounds(camera, screen, rect);
      if (!source || !to?.width || !to.height) continue;
      const [left, top] = toPixel(camera, screen, [rect[0], rect[3]]);
      const [right, bottom] = toPixel(camera, screen, [rect[1], rect[2]]);
      const [kx, ky] = [source.width / (right - left), source.height / (bottom - top)];
      const from = [(to.x - left) * kx, (to.y - top) * ky, to.width * kx, to.height * ky] as const;
      context.drawImage(source, ...from, to.x, to.y, to.width, to.height);
    }
  }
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

/** A canvas's context, in pixels of the page, at the screen's own density. */
function contextOf(canvas: HTMLCanvasElement, screen: Size): CanvasRenderingContext2D {
  const [width, height] = screen.map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return context;
}
