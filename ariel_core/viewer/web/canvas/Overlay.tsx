// All that lies between the boxes and the sentences, as SVG: on the screen and in a saved picture.

import type { SVGAttributes } from "preact";
import { directionOf } from "../text/scripts";
import type { Palette } from "./colours";
import { middleOf, padded, square } from "./geometry";
import type { Shape } from "./marks";
import { DOT, type Label } from "./sentence-labels";
import { FAMILY, LEADING, type Placed } from "./typesetting";

export type Texts = { labels: readonly Label[]; names: readonly (Placed & { isBand?: boolean })[] };
export const NO_TEXT: Texts = { labels: [], names: [] };

const THIN = 8; // pixels

type Props = Texts & { shapes: readonly Shape[]; palette: Palette };

/** Draw the marks, the districts' names and the labels' dots. */
export function Overlay({ labels, names, shapes, palette }: Props) {
  const { ink, faintInk, street } = palette;
  const drawn = (...kinds: Shape["kind"][]) =>
    shapes.filter(({ kind }) => kinds.includes(kind)).map((shape) => drawShape(shape, palette));
  const dots = labels.map(
    ({ dot, isFiller }) =>
      dot && <rect {...square(dot, DOT)} rx={DOT} fill={isFiller ? faintInk : ink} />,
  );
  const leaders = shapes.map(
    (shape) =>
      "leader" in shape &&
      shape.leader && (
        <path d={`M${shape.at}L${shape.leader}`} stroke={palette[shape.tone ?? "accent"]} />
      ),
  );
  return (
    <g font-family={FAMILY} text-anchor="middle" stroke-linejoin="round" stroke-linecap="round">
      <g fill="none">{drawn("line", "outline")}</g>
      <g stroke={street}>{dots}</g>
      <g fill={ink} fill-opacity="0.62">
        {names.map((name) =>
          drawText(
            name,
            name.isBand ? { "font-style": "italic" } : { "font-weight": "bold" },
            "name",
          ),
        )}
      </g>
      <g class="leaders" stroke-width="1.5">
        {leaders}
      </g>
      <g font-weight="bold">{drawn("disc", "caption")}</g>
    </g>
  );
}

/** Lines of text around the middle of their bounds, in a parent whose `text-anchor` is middle. */
export function drawText(placed: Placed, style: SVGAttributes<SVGTextElement>, kind?: string) {
  const { lines, size, bounds, isUpright } = placed;
  return lines.map((line, i) => (
    <text
      {...style}
      class={kind}
      transform={`translate(${middleOf(bounds)})${isUpright ? " rotate(-90)" : ""}`}
      y={((i - (lines.length - 1) / 2) * LEADING + 0.35) * size}
      direction={directionOf(lines.join())}
      font-size={size}
    >
      {line}
    </text>
  ));
}

function drawShape(shape: Shape, palette: Palette) {
  const colour = palette[shape.tone ?? "accent"];
  const pen = { stroke: colour, "stroke-dasharray": shape.isHollow ? "6 7" : "none" };
  const halo = { stroke: palette.street, "paint-order": "stroke" };
  if (shape.kind === "caption")
    return drawText(shape, { ...halo, fill: colour, "stroke-width": 4 });
  if (shape.kind === "outline") {
    // A thin box gets a fine frame around it, since a stroke on it would look like a drawn line.
    const isThin = Math.min(shape.bounds.width, shape.bounds.height) < THIN;
    const frame = isThin ? { ...padded(shape.bounds, THIN / 2), rx: THIN / 2 } : shape.bounds;
    const width = isThin ? 1.25 : shape.isHollow ? 2 : 3;
    return <rect {...frame} {...pen} class="outline" stroke-width={width} />;
  }
  if (shape.kind === "line") {
    const points = shape.corners.join(" ");
    return [
      <polyline points={points} {...halo} stroke-width="6" opacity="0.8" />,
      <polyline points={points} {...pen} stroke-width="3" />,
    ];
  }
  const { at, radius, label = "", tip, isHollow } = shape;
  const [x, y] = at;
  const [fill, ink] = isHollow ? [palette.street, colour] : [colour, palette.street];
  const size = radius * (label.length > 2 ? 0.95 : 1.25);
  return [
    tip && <polygon points={`${tip} ${x - 7},${y + 7} ${x + 7},${y + 7}`} fill={colour} />,
    <circle cx={x} cy={y} r={radius} fill={fill} stroke={ink} stroke-width="2" />,
    label && drawText({ lines: [label], size, bounds: square(at, 0) }, { fill: ink }),
  ];
}
