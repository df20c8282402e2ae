import assert from "node:assert/strict";
import { test } from "node:test";
import { isInside, nearest, readGesture, writeGesture } from "../figures/selection";

test("a gesture survives its link, whatever its panel is called", () => {
  const gesture = { panel: "hf:a_b", places: [[0.25, -0.5]] };
  assert.deepEqual(readGesture(writeGesture(gesture)), gesture);
  for (const broken of ["", "AE:1", "AE:1_-", "AE"]) assert.equal(readGesture(broken), null);
});

test("a lasso with a notch leaves the notch out", () => {
  const lasso = readGesture("AE:0_0_4_0_4_4_2_1_0_4")?.places ?? [];
  assert.equal(isInside([2, 0.5], lasso), true);
  assert.equal(isInside([2, 3], lasso), false);
});

test("a line passes its nearest dots in order", () => {
  const places = readGesture("AE:1_0_0_0_0.5_9_0.5_0")?.places ?? [];
  assert.deepEqual(nearest(places, [places[1], places[0]]), [1, 3, 0]);
});
