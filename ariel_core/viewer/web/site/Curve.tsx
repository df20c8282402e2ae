// Interpolation's curve, for a page that does without Plotly.

import type { Look } from "../figures/data";
import { marker } from "../figures/paint";

export interface CurveData {
  measure: string;
  series: (Look & {
    isCurve: boolean;
    rows: [d: number, value: number, low: number, high: number][];
  })[];
}

const [WIDTH, HEIGHT, LEFT, BOTTOM, INSET] = [600, 400, 62, 76, 14];

export function Curve({
  data,
  d,
  onPick,
}: {
  data: CurveData;
  d: number;
  onPick(d: number): void;
}) {
  const most = Math.log2(Math.max(...data.series.flatMap(({ rows }) => rows.map(([dim]) => dim))));
  const x = (dim: number) => LEFT + INSET + (Math.log2(dim) / most) * (WIDTH - LEFT - 2 * INSET);
  const y = (value: number) => INSET + (1 - value) * (HEIGHT - BOTTOM - INSET);
  const shape = (symbol: string) => marker(symbol, 7).join(" ");
  return (
    <svg
      class="curve"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label="Diversity against d"
    >
      <rect class="rule" x={x(d) - 8} y={y(1)} width={16} height={y(0) - y(1)} />
      {[0, 0.25, 0.5, 0.75, 1].map((value) => (
        <g transform={`translate(${LEFT} ${y(value)})`}>
          <rect class="rule" width={WIDTH - LEFT} height={1} />
          <text x={-6} y={5} text-anchor="end">
            {value}
          </text>
        </g>
      ))}
      {Array.from({ length: most + 1 }, (_, power) => (
        <text text-anchor="middle" x={x(2 ** power)} y={y(0) + 22}>
          {2 ** power}
        </text>
      ))}
      <text text-anchor="middle" x={(LEFT + WIDTH) / 2} y={y(0) + 42}>
        d, the number of axes
      </text>
      <text text-anchor="middle" transform={`translate(14 ${y(0.5)}) rotate(-90)`}>
        {data.measure} per point
      </text>
      {data.series.map(({ name, colour, symbol, isCurve, rows }, i) => (
        <g stroke={colour} fill={colour}>
          {isCurve && (
            <polyline
              fill="none"
              stroke-width={2.5}
              points={rows.map(([dim, value]) => [x(dim), y(value)]).join(" ")}
            />
          )}
          {rows.map(([dim, value, low, high]) => (
            <g class="point" onPointerUp={() => onPick(dim)}>
              <line x1={x(dim)} x2={x(dim)} y1={y(low)} y2={y(high)} />
              <polygon points={shape(symbol)} transform={`translate(${x(dim)} ${y(value)})`} />
            </g>
          ))}
          <g transform={`translate(${LEFT + 60 + 100 * i} ${HEIGHT - 12})`}>
            <polygon points={shape(symbol)} />
            <text x={12} y={5}>
              {name}
            </text>
          </g>
        </g>
      ))}
    </svg>
  );
}
