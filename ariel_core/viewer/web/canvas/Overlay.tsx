// All that lies between the boxes and the sentences, as SVG: on the screen and in a saved picture.

import { useId } from "preact/hooks";
import { directionOf } from "../text/scripts";
import type { Palette } from "./colours";
import type { DistrictName } from "./district-names";
import { type Bounds, clamp, type Pixel, padded } from "./geometry";
import { FAMILY, LEADING } from "./line-breaking";
import type { Shape } from "./marks";
import type { Label } from "./sentence-labels";
import type { TextLayout } from "./text-layout";

type Props = { layout: TextLayout; shapes: readonly Shape[]; palette: Palette };

/** Draw the marks, the districts' names and the labels' dots. Lines are clipped where text is. */
export function Overlay({ layout: { labels, names, scale }, shapes, palette }: Props) {
  const id = useId();
  const discs = shapes.filter(({ kind }) => kind === "disc" || kind === "caption");
  const lines = shapes.filter(({ kind }) => kind === "line" || kind === "outline");
  const leaders = labels.map(leaderPath).join("");
  const holes =
    leaders || lines.length ? [...labels, ...names].map(({ bounds }) => rectangle(bounds)) : [];
  const dots = (isFiller: boolean) =>
    labels
      .filter(({ tie, landmark }) => tie !== "inside" && Boolean(landmark.isFiller) === isFiller)
      .map(({ anchor }) => circle(anchor, (isFiller ? 2.5 : 3.3) * scale))
      .join("");
  return (
    <g font-family={FAMILY} text-anchor="middle" stroke-linejoin="round" stroke-linecap="round">
      <clipPath id={id}>
        <path d={rectangle(EVERYWHERE) + holes.join("")} clip-rule="evenodd" />
      </clipPath>
      <g clip-path={holes.length ? `url(#${id})` : undefined}>
        <path d={leaders} stroke={palette.faintInk} stroke-width="0.8" fill="none" />
        <g>{lines.map((shape) => drawShape(shape, palette))}</g>
        <path d={dots(true)} fill={palette.faintInk} stroke={palette.street} />
        <path d={dots(false)} fill={palette.ink} stroke={palette.street} />
      </g>
      <g>{names.map((name) => drawName(name, palette))}</g>
      <g class="leaders">{discs.map((shape) => drawLeader(shape, palette))}</g>
      <g>{discs.map((shape) => drawShape(shape, palette))}</g>
    </g>
  );
}

const THIN = 8; // pixels
const EVERYWHERE = { x: -10, y: -10, width: 10_000, height: 10_000 };

const rectangle = ({ x, y, width, height }: Bounds): string =>
  `M${x} ${y}h${width}v${height}h${-width}z`;

const circle = ([x, y]: Pixel, r: number): string =>
  `M${(x - r).toFixed(1)} ${y.toFixed(1)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** The line from a label's dot to the nearest edge of the label. */
function leaderPath({ tie, anchor: [x, y], bounds }: Label): string {
  if (tie !== "leader") return "";
  const near = clamp(x, bounds.x - 2, bounds.x + bounds.width + 2);
  const isBeside = near !== x;
  const edge = y < bounds.y ? bounds.y : bounds.y + bounds.height;
  return `M${x} ${y}L${near} ${isBeside ? bounds.y + bounds.height / 2 : edge}`;
}

function drawName({ text, bounds, size, isBand, isUpright }: DistrictName, palette: Palette) {
  const [x, y] = [bounds.x + bounds.width / 2, bounds.y + bounds.height / 2];
  return (
    <text
      class="name"
      transform={`translate(${x.toFixed(1)} ${y.toFixed(1)})${isUpright ? " rotate(-90)" : ""}`}
      y={0.35 * size}
      direction={directionOf(text)}
      font-size={size}
      font-style={isBand ? "italic" : "normal"}
      font-weight={isBand ? "normal" : "bold"}
      fill={palette.ink}
      fill-opacity={isBand ? 0.66 : 0.6}
    >
      {text}
    </text>
  );
}

/** A line from a badge to the box that it numbers. */
function drawLeader(shape: Shape, palette: Palette) {
  if (shape.kind !== "disc" || !shape.leader) return null;
  const d = `M${shape.at}L${shape.leader}${circle(shape.leader, 1.5)}`;
  return <path d={d} stroke={palette[shape.tone ?? "accent"]} stroke-width="1.5" />;
}

function drawShape(shape: Shape, palette: Palette) {
  const [colour, dashes] = [palette[shape.tone ?? "accent"], shape.isHollow ? "6 7" : "none"];
  if (shape.kind === "outline") {
    // A thin box gets a fine frame around it, since a stroke on it would look like a drawn line.
    const isThin = Math.min(shape.bounds.width, shape.bounds.height) < THIN;
    const frame = isThin ? { ...padded(shape.bounds, THIN / 2), rx: THIN / 2 } : shape.bounds;
    const width = isThin ? 1.25 : shape.isHollow ? 2 : 3;
    return (
      <rect
        {...frame}
        class="outline"
        fill="none"
        stroke={colour}
        stroke-width={width}
        stroke-dasharray={dashes}
      />
    );
  }
  if (shape.kind === "caption") {
    const { x, y, width, height } = shape.bounds;
    return (
      <text
        x={x + width / 2}
        y={y + 0.8 * height}
        direction={directionOf(shape.text)}
        font-size={height / LEADING}
        font-weight="bold"
        fill={palette.pin}
        stroke={palette.street}
        stroke-width="4"
        paint-order="stroke"
      >
        {shape.text}
      </text>
    );
  }
  if (shape.kind === "line") {
    const points = shape.corners.join(" ");
    return (
      <g fill="none">
        <polyline points={points} stroke={palette.street} stroke-width="6" opacity="0.8" />
        <polyline points={points} stroke={colour} stroke-width="3" stroke-dasharray={dashes} />
      </g>
    );
  }
  const { at, radius, label, tip, isHollow } = shape;
  const [x, y] = at;
  const [fill, ink] = isHollow ? [palette.street, colour] : [colour, palette.street];
  const size = radius * (label.length > 2 ? 0.95 : 1.25);
  return (
    <g>
      {tip && <polygon points={`${tip} ${x - 7},${y + 7} ${x + 7},${y + 7}`} fill={colour} />}
      <circle cx={x} cy={y} r={radius} fill={fill} stroke={ink} stroke-width="2" />
      {label && (
        <text x={x} y={y + 0.35 * size} font-size={size} font-weight="bold" fill={ink}>
          {label}
        </text>
      )}
    </g>
  );
}
