// Pictures as a file, each with its title, axes and key: SVG, or a PNG of that.

import { type ComponentChildren, render } from "preact";
import { shown } from "../text/format";
import { Refusal } from "../text/refusal";
import type { AxisCaption } from "./Axis";
import { type Block, blocksOf, HATCH } from "./blocks";
import { LIGHT } from "./colours";
import { type Size, square } from "./geometry";
import type { Layer } from "./layers";
import type { Shape } from "./marks";
import { drawText, Overlay } from "./Overlay";
import type { TextLayout } from "./text-layout";
import { FAMILY, textWidth, typeset } from "./typesetting";

interface Still {
  title: string;
  screen: Size;
  content: ComponentChildren; // SVG, as is each swatch, which lies around the origin
  captions: readonly Partial<AxisCaption>[];
  keys: [label: string, swatch?: ComponentChildren][];
}

/** Gives what one picture shows. */
export type Snapshot = () => Still;

const [LEFT, RIGHT, ROW, TYPE] = [26, 8, 20, 13]; // pixels
const SHARPNESS = 3; // enough for a slide

/** A map in the light theme, without its chosen point. */
export function mapSnapshot(layout: TextLayout, shapes: readonly Shape[], isFaded = false) {
  const { screen, labels } = layout;
  const { blocks, legend } = blocksOf(layout.layer as Layer, LIGHT, screen, 2);
  const content = (
    <>
      <g opacity={isFaded ? 0.55 : 1}>{blocks.map(drawBlock)}</g>
      <Overlay {...layout} shapes={shapes.filter((it) => !it.isSelection)} palette={LIGHT} />
      <g
        text-anchor="middle"
        paint-order="stroke"
        stroke="#fff"
        stroke-opacity="0.75"
        stroke-linejoin="round"
      >
        {labels.map((label) =>
          drawText(label, {
            fill: label.isFiller ? LIGHT.faintInk : LIGHT.ink,
            "stroke-width": label.dot ? 3 : 0,
          }),
        )}
      </g>
    </>
  );
  const keys: Still["keys"] = legend.keys.map(([label, fill, isHatched]) => [
    label,
    drawBlock({ ...square([0, 0], 7), fill, isHatched }),
  ]);
  if (legend.title) keys.unshift([legend.title]);
  return { screen, content, keys };
}

const drawBlock = ({ hasMore: _, isHatched, ...block }: Block) => [
  <rect {...block} />,
  isHatched && <rect {...block} fill="url(#hatch)" />,
];

/** Draw pictures of one size side by side. */
export async function savedPicture(snapshots: Snapshot[], format: "svg" | "png", credit = "") {
  const stills = snapshots.map((snapshot) => snapshot());
  const [[across, down], drawn] = [stills[0].screen, stills.map(drawStill)];
  const [step, above] = [LEFT + across + RIGHT, 8 + Math.max(...drawn.map((it) => it.above))];
  const [width, end] = [
    step * stills.length,
    above + down + Math.max(...drawn.map((it) => it.below)),
  ];
  const credits = credit ? typeset(credit, (width - LEFT - RIGHT) / TYPE, 8).lines : [];
  const height = end + ROW * credits.length + 12;
  const holder = document.createElement("div");
  render(
    <svg
      {...{ width, height }}
      viewBox={`0 0 ${width} ${height}`}
      font-family={FAMILY}
      font-size={TYPE}
    >
      <title>{stills[0].title || "A map of sentences"}</title>
      <pattern id="hatch" width={HATCH.size} height={HATCH.size} patternUnits="userSpaceOnUse">
        <path d={HATCH.path} stroke={LIGHT.hatch} />
      </pattern>
      <rect width={width} height={height} fill="#fff" />
      {drawn.map(({ content }, i) => (
        <g transform={`translate(${LEFT + i * step} ${above})`}>{content}</g>
      ))}
      <g fill={LIGHT.faintInk}>{drawLines(credits, LEFT, end + ROW)}</g>
    </svg>,
    holder,
  );
  // XML has no way to write most control characters.
  const text = new XMLSerializer().serializeToString(holder.children[0]);
  const svg = new Blob([text.replace(/[\p{Cc}\ufffe\uffff]/gu, " ")], { type: "image/svg+xml" });
  return format === "svg" ? svg : rasterise(svg, width, height);
}

const drawLines = (lines: string[], x: number, top: number) =>
  lines.map((line, i) => <text {...{ x, y: top + ROW * i }}>{line}</text>);

/** Draw a picture with all that stands around it, and tell how much room that takes. */
function drawStill({ title, screen: [width, height], content, captions, keys }: Still) {
  const { lines } = typeset(title, width / 15, 8, "bold");
  let [x, y] = [0, height + 2 * ROW];
  const entries = keys.map(([label, swatch]) => {
    const [indent, set] = [swatch ? 18 : 0, typeset(shown(label), (width - 18) / TYPE, 1)];
    if (x && x + indent + TYPE * set.width > width) [x, y] = [0, y + ROW];
    const left = x;
    x += indent + TYPE * set.width + 10;
    return [
      <g transform={`translate(${left + 7} ${y - 5})`}>{swatch}</g>,
      drawLines(set.lines, left + indent, y),
    ];
  });
  const framed = (
    <g fill={LIGHT.ink}>
      <g font-size="15" font-weight="bold">
        {drawLines(lines, 0, ROW * (1 - lines.length) - 8)}
      </g>
      <svg width={width} height={height} aria-hidden="true">
        {content}
      </svg>
      <rect width={width} height={height} fill="none" stroke={LIGHT.faintInk} />
      <g transform={`translate(0 ${height + 17})`}>{drawAxis(width, captions[0])}</g>
      <g transform={`translate(-8 ${height}) rotate(-90)`}>{drawAxis(height, captions[1])}</g>
      {entries}
    </g>
  );
  return { content: framed, above: ROW * lines.length, below: y - height };
}

function drawAxis(length: number, { low, title, detail, high }: Partial<AxisCaption> = {}) {
  const whole = `${title} (${detail})`;
  const fits = detail && TYPE * textWidth(`${low} ${whole} ${high}`) < 0.9 * length;
  return [low, fits ? whole : title, high].map((text, i) => (
    <text x={(i * length) / 2} text-anchor={["start", "middle", "end"][i]}>
      {text}
    </text>
  ));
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
