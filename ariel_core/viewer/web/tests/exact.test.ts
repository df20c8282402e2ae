import assert from "node:assert/strict";
import { test } from "node:test";
import { cutCube } from "../exact/box";
import { coordinate, decimalText, shorten, splitNumbers } from "../exact/decimals";
import { divide, Fraction } from "../exact/fraction";
import { UNCUT } from "../exact/range";
import { defaultSpec } from "../view/moves";
import { ask } from "./abc";

test("the box of ABC, worked by hand", async () => {
  const box = cutCube(await ask(defaultSpec({ name: "abc" }), { kind: "find", text: "abc" }), 2);
  const ends = box.flatMap(({ low, high }) => [low.toNumber(), high.toNumber()]);
  assert.deepEqual(ends, [0.2, 0.6, 1 / 3, 7 / 12]);
});

test("division is rounded once, at any size", () => {
  const huge = 10n ** 400n;
  assert.equal(divide(huge, 3n * huge), 1 / 3);
  assert.equal(divide(-7n, 10n), -0.7);
  assert.equal(divide(1n, huge), 0);
  assert.equal(divide((2n ** 53n + 1n) * huge, huge), 2 ** 53); // a tie goes to the even float
  assert.equal(divide((2n ** 53n + 1n) * huge + 1n, huge), 2 ** 53 + 2);
});

test("a decimal is written as it was read", () => {
  for (const text of ["0", "1", "0.125", `0.${"0".repeat(500)}7`]) {
    assert.equal(decimalText(coordinate(text)), text);
  }
  assert.equal(decimalText(coordinate(" 2.50E-1 ")), "0.25");
  for (const text of ["", ".", "1.01", "-0.1", "nan", "1e999999999", "0x1"]) {
    assert.throws(() => coordinate(text), /not a number from 0 to 1/);
  }
});

test("the shortest decimal within a tolerance", () => {
  assert.equal(decimalText(shorten(new Fraction(1, 3), new Fraction(1, 100))), "0.33");
  assert.equal(decimalText(shorten(new Fraction(1, 4), new Fraction(1, 20))), "0.2");
});

test("zoom has no floor, and the way out ends at the faces", () => {
  let range = UNCUT;
  for (let i = 0; i < 400; i++) range = range.part(0.45, 0.55);
  assert.ok(Math.abs(range.width.log2() / Math.log2(10) + 400) < 0.01);
  assert.ok(UNCUT.part(0.25, 0.5).part(-9, 9).equals(UNCUT));
  assert.equal(UNCUT.part(0.25, 0.5).part(-2, -1).high.toNumber(), 0.25);
});

test("a row of numbers is read as people type it", () => {
  for (const row of [
    "0.5 0.25",
    "[0.5, 0.25]",
    "0,5;0,25;",
    '"0,5","0,25"',
    "\ufeff(0.5\t0.25)\r\n",
  ]) {
    assert.deepEqual(splitNumbers(row), ["0.5", "0.25"]);
  }
});
