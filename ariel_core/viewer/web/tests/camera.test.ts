import assert from "node:assert/strict";
import { test } from "node:test";
import { gliding } from "../canvas/camera";
import { FreeSpace } from "../canvas/free-space";
import { outOf, toPixel, toPlace, zoomed } from "../canvas/geometry";

test("a zoom keeps the place under the pointer", () => {
  assert.deepEqual(outOf(zoomed([0.5, 0.25], [0.25, 0.75]), [0.25, 0.75]), [0.25, 0.75]);
});

test("pixels count from the top, and places from the bottom", () => {
  const projection = { camera: [0, 2, 0, 2], screen: [800, 400] } as const;
  assert.deepEqual(toPixel(projection, [0.5, 0.5]), [200, 300]);
  assert.deepEqual(toPlace(projection, [200, 300]), [0.5, 0.5]);
});

test("a glide runs from the old window to the new at an even rate of zoom", () => {
  const from = [-4, 12, 2, 3] as const;
  assert.deepEqual(gliding(from, 0), from);
  assert.deepEqual(gliding(from, 1).map(Math.abs), [0, 1, 0, 1]);
  assert.equal(gliding(from, 0.5)[1] - gliding(from, 0.5)[0], 4);
});

test("a space has no room on a line, but has beside it", () => {
  const corners = [
    [0, 0],
    [200, 200],
  ];
  const space = new FreeSpace([200, 200], [{ kind: "line", corners }]);
  const hasRoom = (x: number) => space.hasRoom({ x, y: 100, width: 30, height: 10 });
  assert.deepEqual([55, 65, 115, 120].map(hasRoom), [true, false, false, true]);
});

test("a space has no room on what is taken, within its margin, or past an edge", () => {
  const space = new FreeSpace([200, 200]);
  space.take({ x: 50, y: 20, width: 20, height: 100 }, 5);
  const hasRoom = ([x, y]: number[]) => space.hasRoom({ x, y, width: 10, height: 10 });
  assert.deepEqual(
    [
      [55, 100],
      [72, 100],
      [195, 100],
      [76, 100],
    ].map(hasRoom),
    [false, false, false, true],
  );
});
