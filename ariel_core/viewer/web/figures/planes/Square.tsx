// One decoded square as a map: its regions, their labels, and any marks. It knows of no page.

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { useViewport } from "../../canvas/camera";
import { DARK, LIGHT } from "../../canvas/colours";
import { distance, outOf, type Pixel, rectOutOf, toPixel, toPlace } from "../../canvas/geometry";
import type { Gestures } from "../../canvas/gestures";
import type { Shape } from "../../canvas/marks";
import { Stage } from "../../canvas/Stage";
import { type Place, type Rect, UNIT } from "../../exact/plane";
import { shown } from "../../text/format";
import type { SquareData } from "./data";
import { textsOf } from "./labels";
import { fillOf, junkOf, paint } from "./painting";

const SNAP = 13; // pixels from an anchor, within which it is meant

interface Props extends Pick<Gestures, "tool" | "move"> {
  name: string;
  data?: SquareData;
  isDark: boolean;
  window?: Rect; // the part of the picture that `data` is of
  camera?: Rect; // the part that is on show
  painted?: Rect; // the part of `data` that is painted, in its own units. Less of it is sharper
  anchors?: [letter: string, place: Place, isLost: boolean][];
  chosen?: Place[]; // a place, or the ends of a line
  pointer?: Place; // a small ring, which moves no label
  onPick?(places: Place[]): void; // without it, the square is a thumbnail, and has no text
  onHover?(place?: Place): void;
  children?: ComponentChildren; // what is read at the pointer
}

export function Square({ name, data, tool, move, pointer, onPick, onHover, ...props }: Props) {
  const { window = UNIT, camera = UNIT, painted = UNIT, anchors = [], chosen = [] } = props;
  const palette = props.isDark ? DARK : LIGHT;
  const { canvas, viewport } = useViewport(camera);
  const [pixel, [width]] = [toPixel.bind(null, viewport), viewport.screen];
  const bitmaps = useMemo(
    () =>
      data && width
        ? [{ image: paint(data, painted, width, palette), rect: rectOutOf(window, painted) }]
        : [],
    [data, String([window, painted]), width, palette],
  );

  const placeAt = (at: Pixel) =>
    anchors.find(([, place]) => distance(pixel(place), at) < SNAP)?.[1] ?? toPlace(viewport, at);
  const gestures: Gestures | undefined = onPick && {
    tool,
    move,
    click: (at) => onPick([at ? placeAt(at) : outOf(camera, [0.5, 0.5])]),
    draw: (path) => onPick([path[0], path[path.length - 1]].map(placeAt)),
    hover: (at) => onHover?.(at && toPlace(viewport, at)),
  };

  const marks: Shape[] = [
    { kind: "line", corners: chosen.map(pixel) },
    ...chosen.map((place): Shape => ({ kind: "disc", at: pixel(place), radius: 4.5 })),
    ...anchors.map(([label, place, isHollow]): Shape => {
      return { kind: "disc", at: pixel(place), radius: 10, label, tone: "pin", isHollow };
    }),
  ];
  const texts = useMemo(
    () => onPick && data && textsOf(data, window, viewport, marks),
    [data, viewport, JSON.stringify([window, marks])],
  );
  const ring: Shape[] = pointer
    ? [{ kind: "disc", at: pixel(pointer), radius: 4, isHollow: true }]
    : [];
  const shapes = [...marks, ...ring];
  return (
    <Stage
      name={`Map of ${name}.`}
      {...{ canvas, viewport, palette, bitmaps, shapes, texts, gestures }}
    >
      {pointer && (
        <div class="pointed" data-low={pixel(pointer)[1] < width / 4}>
          {props.children}
        </div>
      )}
    </Stage>
  );
}

/** The key of some squares that share their districts. `wrong` is what junk is called. */
export function SquareKey(props: { squares: SquareData[]; wrong?: string; isDark: boolean }) {
  const [{ squares, wrong = "" }, palette] = [props, props.isDark ? DARK : LIGHT];
  const [ground, stripe] = junkOf(palette);
  const keys = (squares[0]?.key ?? []).map(([words, hue]) => [
    `${shown(words)} …`,
    fillOf(hue, 3, palette),
  ]);
  const hasOthers = ({ hues, valid }: SquareData) =>
    hues.some((hue, i) => hue === null && valid?.[i] !== false);
  if (squares.some(hasOthers)) keys.push(["other", fillOf(null, 3, palette)]);
  if (squares.some(({ valid }) => valid?.includes(false)))
    keys.push([wrong, `repeating-linear-gradient(135deg, ${stripe} 0 1px, ${ground} 0 4px)`]);
  return (
    <ul class="entries" aria-label="Districts">
      {keys.map(([text, background]) => (
        <li>
          <i class="swatch" style={{ background }} /> <bdi>{text}</bdi>
        </li>
      ))}
    </ul>
  );
}
