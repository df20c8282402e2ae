// Maps as a file, with their axes and legends and without the chosen point: SVG, or a PNG of that.

import { render } from "preact";
import { Refusal } from "../text/refusal";
import { directionOf } from "../text/scripts";
import type { AxisCaption } from "./Axis";
import { type Block, blocksOf, HATCH } from "./blocks";
import { LIGHT } from "./colours";
import type { Layer } from "./layers";
import { FAMILY, LEADING, textWidth, visibleLines } from "./line-breaking";
import type { Shape } from "./marks";
import { Overlay } from "./Overlay";
import { linesOf, placeKeys, ROW } from "./saved-text";
import type { TextLayout } from "./text-layout";

/** What one map shows. */
export interface Snapshot {
  title: string;
  layer: Layer;
  layout: TextLayout;
  shapes: readonly Shape[];
  captions: readonly AxisCaption[];
  isFaded: boolean;
}

const [LEFT, ABOVE, BELOW, RIGHT, CREDIT] = [26, 26, 52, 8, 18];
const SHARPNESS = 3; // enough for a slide

export async function savedPicture(maps: Snapshot[], format: "svg" | "png", credit: string) {
  const { screen } = maps[0].layout;
  const step = LEFT + screen[0] + RIGHT;
  const drawn = maps.map(drawMap);
  const above = ABOVE + Math.max(...drawn.map((map) => map.above));
  const below = BELOW + Math.max(...drawn.map((map) => map.below));
  const height = above + screen[1] + below + (credit ? CREDIT : 0);
  const width = step * maps.length;
  const creditSize = Math.min(12, (width - LEFT - RIGHT) / textWidth(credit));
  const holder = document.createElement("div");
  render(
    <svg
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      font-family={FAMILY}
      font-size="13"
      fill={LIGHT.ink}
    >
      <title>A map of sentences</title>
      <pattern id="hatch" width={HATCH.size} height={HATCH.size} patternUnits="userSpaceOnUse">
        <path d={HATCH.path} stroke={LIGHT.hatch} />
      </pattern>
      <rect width={width} height={height} fill="#fff" />
      {drawn.map(({ content }, i) => (
        <g transform={`translate(${LEFT + i * step} ${above})`}>{content}</g>
      ))}
      {credit && (
        <text x={LEFT} y={height - 7} font-size={creditSize} fill={LIGHT.faintInk}>
          {credit}
        </text>
      )}
    </svg>,
    holder,
  );
  // XML has no way to write most control characters.
  const text = new XMLSerializer()
    .serializeToString(holder.children[0])
    .replace(/[\p{Cc}\ufffe\uffff]/gu, " ");
  const svg = new Blob([text], { type: "image/svg+xml" });
  return format === "svg" ? svg : rasterise(svg, width, height);
}

/** Draw a map, and tell how much more room its title and its key need than one row each. */
function drawMap({ title, layer, layout, shapes, captions, isFaded }: Snapshot) {
  const { screen, labels } = layout;
  const [width, height] = screen;
  const { blocks, legend } = blocksOf(layer, LIGHT, screen, 2);
  const [lines, keys] = [linesOf(title, width / 15, "bold", 8), placeKeys(legend, width)];
  const marks = shapes.filter(({ isSelection }) => !isSelection);
  const content = (
    <>
      {lines.map((line, i) => (
        <text y={ROW * (i + 1 - lines.length) - 8} font-size="15" font-weight="bold">
          {line}
        </text>
      ))}
      <svg width={width} height={height} aria-hidden="true">
        <g opacity={isFaded ? 0.55 : 1}>{blocks.map(drawBlock)}</g>
        <Overlay shapes={marks} layout={layout} palette={LIGHT} />
        <g paint-order="stroke" stroke="#fff" stroke-opacity="0.75" stroke-linejoin="round">
          {labels.flatMap(({ wrapped, bounds, size, landmark, tie, isUpright }) =>
            visibleLines(wrapped).map((line, i) => (
              <text
                transform={`translate(${bounds.x} ${bounds.y})${isUpright ? ` rotate(-90) translate(${-bounds.height})` : ""}`}
                x={
                  directionOf(landmark.text) === "rtl" ? bounds[isUpright ? "height" : "width"] : 0
                }
                direction={directionOf(landmark.text)}
                y={(i * LEADING + 0.95) * size}
                font-size={size}
                fill={landmark.isFiller ? LIGHT.faintInk : LIGHT.ink}
                stroke-width={tie === "inside" ? 0 : 3}
              >
                {line}
              </text>
            )),
          )}
        </g>
      </svg>
      <rect width={width} height={height} fill="none" stroke={LIGHT.faintInk} />
      <g transform={`translate(0 ${height + 17})`}>{drawAxis(captions[0], width)}</g>
      {captions[1] && (
        <g transform={`translate(-8 ${height}) rotate(-90)`}>{drawAxis(captions[1], height)}</g>
      )}
      {keys.map(({ label, x, y, ...block }) => (
        <g transform={`translate(${x} ${height + 26 + y})`}>
          {drawBlock({ x: 0, y: 0, height: 20, ...block })}
          <text x="5" y="14.5">
            {label}
          </text>
        </g>
      ))}
    </>
  );
  return { content, above: ROW * (lines.length - 1), below: keys.at(-1)?.y ?? 0 };
}

const drawBlock = ({ hasMore: _, isHatched, ...block }: Block) => [
  <rect {...block} />,
  isHatched && <rect {...block} fill="url(#hatch)" />,
];

function drawAxis({ low, title, detail, high }: AxisCaption, length: number) {
  const whole = `${title} (${detail})`;
  const fits = 13 * textWidth(`${low} ${whole} ${high}`) < 0.9 * length;
  return (
    <>
      <text>{low}</text>
      <text x={length / 2} text-anchor="middle">
        {fits ? whole : title}
      </text>
      <text x={length} text-anchor="end">
        {high}
      </text>
    </>
  );
}

async function rasterise(svg: Blob, width: number, height: number): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode().catch(() => {
    throw new Refusal("A PNG needs this page's host to allow img-src blob:. Save as SVG instead.");
  });
  const canvas = new OffscreenCanvas(SHARPNESS * width, SHARPNESS * height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
