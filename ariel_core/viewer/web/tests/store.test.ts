import assert from "node:assert/strict";
import { test } from "node:test";
import { zoomed } from "../canvas/geometry";
import { asPoint } from "../exact/decimals";
import { mapFormat } from "../view/link";
import { fly, setDim, setModel, setWindow, unpin } from "../view/moves";
import { Store } from "../view/store";
import { dimOf, panelOf, type View } from "../view/view";
import { ask } from "./abc";

/** A store whose address is a list of entries, as in a browser's history. */
async function opened(link = "") {
  const history = { entries: [link], at: 0 };
  const store = new Store(
    ask,
    mapFormat(ask, () => [{ name: "abc" }]),
    {
      read: () => new URLSearchParams(history.entries[history.at]),
      write(entry, query) {
        history.at += { move: 1, same: 0, previous: -1 }[entry];
        history.entries.splice(history.at, entry === "move" ? Infinity : 1, String(query));
      },
      url: String,
    },
  );
  const settled = () => store.request(async (view) => view);
  const go = async (by: number) => {
    history.at += by;
    store.retrace();
    while (store.state.waiting) await new Promise((later) => setTimeout(later));
  };
  await go(0);
  const view = () => store.state.view as View;
  return { store, history, go, settled, view, width: () => view().window[0].width.toNumber() };
}

const zoom = (view: View) => setWindow(view, zoomed([0.5, 0.5]));

test("a gesture is one step for Undo and one entry in the history", async () => {
  const { store, history, width } = await opened();
  const gesture = {};
  for (let i = 0; i < 3; i++) store.move(zoom, { gesture });
  assert.deepEqual([width(), history.entries.length], [1 / 8, 2]);
  store.undo();
  assert.deepEqual([width(), store.state.past.length], [1, 0]);
});

test("Undo goes on from where Back or Forward has led", async () => {
  const { store, go, width } = await opened();
  for (let i = 0; i < 3; i++) store.move(zoom);
  await go(-2);
  await go(1);
  assert.equal(width(), 1 / 4);
  store.undo();
  assert.equal(width(), 1 / 2);
  store.undo();
  assert.equal(width(), 1);
});

test("Back after Undo goes further back, and Forward does the move again", async () => {
  const { store, go, width } = await opened();
  for (let i = 0; i < 3; i++) store.move(zoom);
  store.undo();
  await go(-1);
  assert.equal(width(), 1 / 2);
  await go(1);
  await go(1);
  assert.deepEqual([width(), store.state.past.length], [1 / 8, 3]);
});

test("a refused move keeps the view, and the next one clears its message", async () => {
  const { store, view } = await opened();
  const home = view();
  await store.request((now, engine) => fly(now, engine, "CC"));
  assert.match(store.state.notice?.text ?? "", /'CC' has no box/);
  assert.deepEqual([view(), store.state.past], [home, []]);
  store.move(zoom);
  assert.equal(store.state.notice, null);
});

test("moves that overlap end as if they had been made in turn", async () => {
  const { store, settled, view } = await opened();
  store.request((now, engine) => setDim(now, engine, 3));
  store.request((now, engine) => fly(now, engine, "BC"));
  await new Promise((later) => setTimeout(later));
  store.move((now) => ({ ...now, colour: "length" }));
  await settled();
  assert.deepEqual([dimOf(view()), view().point?.length, view().colour], [3, 3, "length"]);
});

test("any number of pins in one box stay apart in another cube", async () => {
  const { store, view } = await opened();
  const pins = Array.from({ length: 26 }, (_, i) => asPoint(["0.3", `0.${700 + i}`]));
  store.move((now) => ({ ...now, pins }));
  await store.request((now, engine) => setDim(now, engine, 1));
  assert.ok(view().pins.every(([x]) => x.toNumber() >= 0.35 && x.toNumber() < 0.6)); // AC
  store.move((now) => unpin(now, now.pins[3]));
  assert.equal(view().pins.length, 25);
});

test("what a move drops is said", async () => {
  const { store } = await opened("model=abc&pin=0.1_0.1&drawn=0_1_0_1&stroke=9_9_0_0_5_5");
  await store.request((now, engine) => setModel(now, engine, { ...now.model, name: "other" }));
  assert.match(store.state.notice?.text ?? "", /dropped the chosen point, the line and 1 pin/);
});

test("a link's refused sentence is handed on, and the rest of the link is opened", async () => {
  const { store, history, width } = await opened("model=abc&sentence=CC&window=0_0.5_0_1");
  assert.deepEqual([store.state.typed, width()], ["CC", 0.5]);
  assert.match(history.entries[0], /sentence=CC/);
});

test("a link keeps the side panel, and says nothing of the usual one", async () => {
  const line = "model=abc&end=0.1_0.1&end=0.9_0.9";
  for (const [link, panel, written] of [
    ["model=abc", "closed", null],
    ["model=abc&panel=settings", "settings", "settings"],
    [line, "line", null],
    [`${line}&panel=closed`, "closed", "closed"],
  ] as const) {
    const { history, view } = await opened(link);
    const part = new URLSearchParams(history.entries[0]).get("panel");
    assert.deepEqual([panelOf(view()), part], [panel, written]);
  }
  const { store } = await opened("model=abc&panel=left");
  assert.match(store.state.notice?.text ?? "", /'panel' is broken: 'left' is not one of point/);
});

test("the side panel is no step for Undo or Back, and a move leaves it open", async () => {
  const { store, history, go, view, width } = await opened("model=abc");
  for (let i = 0; i < 3; i++) store.move(zoom);
  store.showPanel("point");
  assert.deepEqual([history.entries.length, store.state.past.length], [4, 3]);
  await go(-1);
  assert.deepEqual([width(), store.state.past.length, panelOf(view())], [1 / 4, 2, "point"]);
  store.undo();
  assert.deepEqual([width(), panelOf(view())], [1 / 2, "point"]);
  await store.request((now, engine) => setDim(now, engine, 3));
  assert.match(history.entries[history.at], /d=3.*panel=point/);
  store.move((now) => ({ ...now, line: { ends: [now.plane.anchor, now.plane.anchor] } }));
  assert.equal(panelOf(view()), "line");
});
