import assert from "node:assert/strict";
import { test } from "node:test";
import { toCsv } from "../text/csv";
import { percent, powerOfTen } from "../text/format";
import { markChanges } from "../text/matching";
import { asTyped, phrasesIn } from "../text/phrases";
import { directionOf, wordsOf } from "../text/scripts";

test("a cell is never a formula", () => {
  const rows = [
    ["=1+1", -2],
    [" @a", 1],
    ['é, "b"', 0],
  ];
  assert.equal(toCsv(rows), `\ufeff'=1+1,-2\r\n' @a,1\r\n"é, ""b""",0\r\n`);
});

test("odds too small for a float, and shares that are nearly all or nothing", () => {
  assert.deepEqual([2, 2000, 13.29].map(powerOfTen), ["0.25", "8.7 × 10⁻⁶⁰³", "1.0 × 10⁻⁴"]);
  assert.deepEqual([0.25, 1e-9, 0.99999, 1].map(percent), ["25%", "<0.01%", ">99.9%", "100%"]);
});

test("a comma parts two phrases, unless it is in a number or in quotes", () => {
  const lists = {
    "1,000, $12,500.50,2,000,000 cats": ["1,000", "$12,500.50", "2,000,000 cats"],
    "1,2, 3 to 5,,": ["1", "2", "3", "4", "5"],
    "1999,200, 0.5,100": ["1999", "200", "0.5", "100"],
    '"yes, but", “1 to 10”、say "no"': ["yes, but", "1 to 10", 'say "no"'],
  };
  for (const [typed, phrases] of Object.entries(lists)) {
    assert.deepEqual(phrasesIn(typed), phrases);
    assert.deepEqual(phrasesIn(asTyped(phrases)), phrases);
  }
});

test("new words are marked, and so is a gap", () => {
  const marked = (before: string, after: string) =>
    markChanges(before, after)
      .map(([word, isNew]) => (isNew ? `*${word}` : word))
      .join(" ");
  assert.equal(marked("a red old cup", "a blue old"), "a *blue old *∅");
  assert.equal(marked("so is it", "is it red"), "*∅ is it *red");
  assert.equal(marked("a b", "a b"), "a b");
});

test("a script without spaces has words too, and each text has a direction", () => {
  assert.deepEqual(wordsOf("有3个 cat น้ำ"), ["有", "3", "个 ", "cat ", "น้", "ำ"]);
  assert.deepEqual(wordsOf("col·legi é, no"), ["col·legi ", "é, ", "no"]);
  assert.deepEqual(["… שלום a", "a שלום", "12"].map(directionOf), ["rtl", "ltr", "ltr"]);
});
