// One space's picture. What a click finds stands below it, and so covers no dot.

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { useViewport } from "../canvas/camera";
import { LIGHT } from "../canvas/colours";
import type { Pixel, Viewport } from "../canvas/geometry";
import { clamp, contains, distance, toPixel, toPlace } from "../canvas/geometry";
import { ARROWS, type Gestures } from "../canvas/gestures";
import type { Shape } from "../canvas/marks";
import { NO_TEXT, Overlay } from "../canvas/Overlay";
import { Stage } from "../canvas/Stage";
import { savedPicture } from "../canvas/saved-picture";
import type { Place } from "../exact/plane";
import { download } from "../panel/download";
import type { FigureProps, PanelData, PanelsData } from "./data";
import { marker, Plot } from "./parts";
import { byDistance, isStraight } from "./selection";

const REACH = 14; // pixels from the pointer to a dot that it lights
const STEP = 0.05; // of a side, for an arrow key

interface Props extends Omit<FigureProps<PanelsData>, "isDark"> {
  panel: PanelData;
  only?: string; // a class that is shown alone
  selected?: ReadonlySet<number>;
  lit: readonly number[];
  drawn?: Place[]; // a click, a line or a lasso
  onHover(row?: number): void;
  onGesture(kind: "pick" | "lasso", places: Place[]): void;
  children: ComponentChildren;
}

export function Scatter(props: Props) {
  const { data, panel, only, selected, lit, drawn = [], choices, onHover, onGesture } = props;
  const [low, high] = [-data.margin, 1 + data.margin];
  const { canvas, viewport } = useViewport([low, high, low, high]);
  const dots = useMemo(() => drawDots(props, viewport), [data, panel, only, selected, viewport]);
  const [pixel, place] = [toPixel.bind(null, viewport), toPlace.bind(null, viewport)];

  const gestures: Gestures = {
    tool: "freehand",
    click: (at) => onGesture("pick", [at ? place(at) : (drawn.at(-1) ?? [0.5, 0.5])]),
    draw(path) {
      if (isStraight(path)) onGesture("pick", [path[0], path[path.length - 1]].map(place));
      else onGesture("lasso", path.map(place));
    },
    hover(at) {
      const rows = panel.groups.flatMap(({ name, rows }) => (!only || name === only ? rows : []));
      const pixels = rows.map((row) => pixel(panel.places[row]));
      const [i] = at ? byDistance(pixels, at) : [];
      onHover(at && pixels[i] && distance(pixels[i], at) < REACH ? rows[i] : undefined);
    },
  };

  function step(event: KeyboardEvent): void {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [[x, y], [across, up]] = [drawn.at(-1) ?? [0.5, 0.5], ARROWS[event.key]];
    onGesture("pick", [[clamp(x + STEP * across), clamp(y + STEP * up)]]);
  }

  const corners = drawn.map(pixel);
  const shapes: Shape[] = [
    { kind: "line", corners: [...corners, ...corners.slice(0, 1)], tone: "ink" },
  ];
  if (drawn[0] && !drawn[2]) shapes.push({ kind: "disc", at: corners[0], radius: 5, tone: "ink" });
  if (panel.star) shapes.push(starAt(panel.star, viewport));
  const rings = lit
    .map((row) => pixel(panel.places[row]))
    .map(([cx, cy]) => <circle class="lit" {...{ cx, cy }} r={10} />);

  async function save(): Promise<void> {
    const still = {
      title: panel.name,
      screen: viewport.screen,
      content: [
        drawDots(props, viewport),
        <Overlay {...NO_TEXT} shapes={shapes} palette={LIGHT} />,
      ],
      captions: panel.axes.map((title) => ({ title })),
      keys: data.classes.map((style): [string, ComponentChildren] => [
        style.name,
        marker(style, 7),
      ]),
    };
    download(`${panel.name}.png`, await savedPicture([() => still], "png"));
  }

  const choose = data.panels.length > 1 ? props.choose : undefined;
  return (
    <Plot {...{ ...panel, choices, choose }} remark={panel.size} onSave={save}>
      <Stage
        {...{ canvas, viewport, shapes, gestures }}
        name={`${panel.name}. The arrow keys move the place that is read.`}
        palette={LIGHT}
        drawing={[dots, rings]}
        onKeyDown={step}
      />
      <p class="note axes">
        → {panel.axes[0]} ↑ {panel.axes[1]}
        {panel.star && !contains(viewport.camera, panel.star) && <b> ★ is off the picture</b>}
      </p>
      {props.children}
    </Plot>
  );
}

/** The star or, if that is out of sight, an arrow at the edge that points towards it. */
function starAt(star: Place, viewport: Viewport): Shape {
  const [disc, at] = [{ kind: "disc", radius: 11, tone: "ink" } as const, toPixel(viewport, star)];
  if (contains(viewport.camera, star)) return { ...disc, at, label: "★" };
  const [x, y] = at.map((pixel, i) => clamp(pixel, 12, viewport.screen[i] - 12));
  const eighths = Math.round((4 * Math.atan2(y - at[1], at[0] - x)) / Math.PI);
  return { ...disc, at: [x, y], label: "→↗↑↖←↙↓↘".at(eighths), isHollow: true };
}

/** The shade outside the cube, the classes' outlines, and the dots. */
function drawDots({ data, panel, only, selected }: Props, viewport: Viewport) {
  const pixel = (place: Place): Pixel => toPixel(viewport, place);
  const trace = (paths: Place[][]) => paths.map((path) => `M${path.map(pixel).join("L")}`).join("");
  const styleOf = (name?: string) => data.classes.find((it) => it.name === name) ?? data.classes[0];
  const groups = panel.groups.filter(({ name }) => !only || name === only);
  const outlines = groups.map(({ name, outline, isSpread }) => {
    const [{ colour }, isFaint] = [styleOf(name), (isSpread && !only) || selected];
    const pen = { stroke: isFaint ? `${colour}48` : colour, "stroke-width": isFaint ? 1 : 1.6 };
    return <path d={trace(outline)} fill={isFaint ? "none" : `${colour}24`} {...pen} />;
  });
  // Row by row and not class by class, so that no class lies on top of all the others.
  const radius = clamp(viewport.screen[0] / Math.sqrt(panel.places.length) / 4, 3.3, 8);
  const classes = new Map(groups.flatMap(({ name, rows }) => rows.map((row) => [row, name])));
  const isForward = (row: number) => classes.has(row) && (selected?.has(row) ?? true);
  const grey = { symbol: "circle", colour: "#8b95a140" };
  return (
    <g fill-rule="evenodd" stroke-linejoin="round">
      <rect width="100%" height="100%" fill={panel.cube ? "#dfe3e8" : "#fff"} />
      {panel.cube && <path d={trace([panel.cube])} fill="#fff" />}
      {outlines}
      {panel.places.map((at, row) => isForward(row) || marker(grey, 0.7 * radius, pixel(at)))}
      <g fill-opacity="0.88">
        {panel.places.map(
          (at, row) =>
            isForward(row) &&
            marker(styleOf(classes.get(row)), selected ? 1.3 * radius : radius, pixel(at)),
        )}
      </g>
    </g>
  );
}
