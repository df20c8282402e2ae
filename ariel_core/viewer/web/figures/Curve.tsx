// Interpolation diversity against d. A click on a marker chooses its d.

import type { CurveData, FigureProps } from "./data";
import { Entry, marker } from "./parts";

const [WIDTH, HEIGHT, LEFT, BOTTOM, INSET] = [600, 370, 62, 46, 14];

export function Curve({ data, choose }: FigureProps<CurveData>) {
  const { series, floor } = data;
  const dims = series.flatMap(({ rows }) => rows.map(([dim]) => dim));
  const most = Math.ceil(Math.log2(Math.max(2, data.d, ...dims)));
  const x = (dim: number) => LEFT + INSET + (Math.log2(dim) / most) * (WIDTH - LEFT - 2 * INSET);
  const y = (value: number) => INSET + (1 - value) * (HEIGHT - BOTTOM - INSET);
  return (
    <div class="curve">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="Diversity against d">
        <rect fill="var(--rule)" x={x(data.d) - 8} y={y(1)} width={16} height={y(0) - y(1)} />
        {[0, 0.25, 0.5, 0.75, 1].map((value) => (
          <g transform={`translate(${LEFT} ${y(value)})`}>
            <rect fill="var(--rule)" width={WIDTH - LEFT} height={1} />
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
        <text text-anchor="middle" transform={`translate(14 ${HEIGHT / 2}) rotate(-90)`}>
          {data.measure} per point
        </text>
        {floor && <path d={`M${LEFT} ${y(floor)}H${WIDTH}`} stroke="gray" stroke-dasharray="7 5" />}
        {series.map(({ name, colour, symbol, isCurve, rows }) => (
          <g stroke={colour} stroke-width={2} fill="none" cursor="pointer">
            {isCurve && <polyline points={rows.map(([d, value]) => [x(d), y(value)]).join(" ")} />}
            {rows.map(([d, value, low, high]) => (
              <g
                class="point"
                onPointerUp={() => data.dims.includes(d) && choose({ d: String(d) })}
              >
                <title>{`${name}, d = ${d}: ${value.toFixed(2)}`}</title>
                <line x1={x(d)} x2={x(d)} y1={y(low)} y2={y(high)} />
                {marker({ symbol, colour }, 7, [x(d), y(value)])}
              </g>
            ))}
          </g>
        ))}
      </svg>
      <ul class="entries">
        {series.map((style) => (
          <li>
            <Entry style={style} />
          </li>
        ))}
        {floor && <li>- - published floor, {floor}</li>}
      </ul>
    </div>
  );
}
