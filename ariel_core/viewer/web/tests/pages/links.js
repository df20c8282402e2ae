// Links and moves on their own, for `tests/browser/test_links.py`.

import { dispatcher, moves, readLink, readSlides, Server, writeLink } from "./viewer.js";

const ask = dispatcher(new Server(new URL("ariel/", location.href)));
const read = (link) => readLink(new URLSearchParams(link), ask, []);

window.reopen = async (link) => {
  try {
    const view = await read(link);
    const whole = writeLink(view);
    const point = whole
      .get("point")
      ?.split("_")
      .flatMap((run) => {
        const [x, times = 1] = run.split("x");
        return Array(Number(times)).fill(x);
      });
    const reading = point ? (await ask(view.model, { kind: "read", point })).text : null;
    return { whole: String(whole), reading };
  } catch (error) {
    return { refusal: error.message };
  }
};

window.mapsOfSlides = (list, pages) =>
  readSlides(list, pages).flatMap(({ page, query }) => (page ? [] : [String(query)]));

const MOVES = {
  pin: moves.pin,
  start: moves.start,
  click: (view) => ({
    ...view,
    point: view.plane.anchor.with(view.plane.axes[0], view.window[0].high),
  }),
  fly: (view) => moves.fly(view, ask, "piano ".repeat(64)),
  join: (view) => moves.join(view, ask, ["is it red ?", "is it a lamp ?"]),
  turn: (view) => moves.setAxis(view, ask, 0, view.plane.anchor.length - 1),
  colour: (view) => ({ ...view, colour: "grammar" }),
  slide: (view) => moves.setCoordinate(view, 0, view.window[0].low),
  dim: (view) => moves.setDim(view, ask, 3),
  draw: (view) => ({
    ...view,
    line: {
      window: view.window,
      size: [900, 500],
      corners: [
        [0, 0],
        [33, 7],
      ],
    },
  }),
  zoom: (view) => moves.setWindow(view, [1 / 3, 1 / 3 + 1e-9, 0, 1]),
  prefix: (view) => moves.showStart(view, ask, 2),
};

const isSame = (a, b) =>
  a?.equals
    ? a.equals(b)
    : a && typeof a === "object"
      ? Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b?.[key]))
      : a === b;

window.isRestored = async (link, names) => {
  let view = await read(link);
  for (const name of names) view = await MOVES[name](view, ask);
  return isSame(view, await read(writeLink(view)));
};
