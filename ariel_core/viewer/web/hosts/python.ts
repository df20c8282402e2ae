// What the viewer asks of Python, whether that runs a server or a notebook's kernel.

import type { Source } from "../engine/dispatch";
import { type Ask, sliceOf } from "../engine/questions";
import type { Point } from "../exact/box";
import { decimalText } from "../exact/decimals";
import type { AskPlanes } from "../figures/planes/asking";
import { writeLink } from "../view/link";
import { pathOf, type View } from "../view/view";

export abstract class Python implements Source {
  /** Is called with the reason why Python cannot be reached, and with none when it is back. */
  onTrouble = (_trouble?: string): void => {};

  abstract file(name: string): Promise<ArrayBuffer | null>;

  protected abstract send(
    path: string,
    content: object,
    signal?: AbortSignal,
  ): Promise<ArrayBuffer>;

  ask: Ask = (model, question, signal) => this.send("ask", { model, question }, signal).then(parse);

  plane: AskPlanes = (request, signal) => this.send("plane", request, signal).then(parse);

  /** Make one HTML file that opens on the view. */
  page = (view: View) => this.send("page", reportOf(view));
}

const parse = (answer: ArrayBuffer) => JSON.parse(new TextDecoder().decode(answer));

/** A view as Python is told of it. `viewer/view.py` is the other end. */
export function reportOf(view: View) {
  const [{ model, plane, window, point, pins, other }, path] = [view, pathOf(view)];
  const written = (point: Point) => point.map(decimalText);
  return {
    link: String(writeLink(view)),
    model,
    slice: sliceOf(plane, window),
    point: point && written(point),
    pins: pins.map(written),
    corners: path?.corners.map(written) ?? [],
    lengths: path?.lengths ?? [],
    other: other && { model: other.model, slice: sliceOf(plane, other.window) },
  };
}
