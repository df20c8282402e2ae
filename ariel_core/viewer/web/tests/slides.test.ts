import assert from "node:assert/strict";
import { test } from "node:test";
import { readSlides } from "../slides/parsing";

const PAGES = ["", "beam", "game", "compare"];
const read = (text: string, here = "") =>
  readSlides(text, PAGES, here).map(({ page, query, title, words }) => [
    page,
    String(query),
    title,
    words,
  ]);

const CLEAN = "First http://localhost:8501/?model=abc\nSecond http://localhost:8501/beam?width=2";
const SLIDES = [
  ["", "model=abc", "First", ""],
  ["beam", "width=2", "Second", ""],
];

test("a list is read as people write it", () => {
  for (const text of [
    CLEAN,
    "\ufeffFirst http://localhost:8501/?model=abc\r\n\r\nSecond: HTTP://host/Beam/?width=2\r\n",
    "1. [First](https://example.org?model=abc)\n2. [Second](https://example.org/beam?width=2)",
    "- localhost:8501/?model=abc - First\n* <http://h/beam?width=2> Second",
    "First\t?model=abc;\nSecond\t/beam?width=2",
    '"First","http://localhost:8501/?model=abc"\nSecond;http://localhost:8501/beam?width=2;',
    "First https://a.example/~me/?model=abc\nSecond https://a.example/~me/beam/?width=2",
    "First https://a.example/week%201/?model=abc\nSecond https://a.example/week%201/beam?width=2",
    "First https://a.example/~me/index.html#model=abc&step=3\nSecond #page=beam&width=2&large=1",
    "First file:///home/me/my%20map.html#model=abc\nSecond https://a.example/x/#page=Beam&width=2",
  ]) {
    assert.deepEqual(read(text), SLIDES, text);
  }
});

test("a line without a link is the text of the next", () => {
  const words = "Lecture 3 at 10:30, input/output. Ready?";
  assert.deepEqual(read(`${words}\n${CLEAN}`), [["", "model=abc", "First", words], SLIDES[1]]);
});

test("an address that leads elsewhere is text", () => {
  const link = "https://a.example/~me/?model=abc";
  for (const words of [
    "See https://papers.example/abs/2003.13600 first.",
    "https://papers.example/",
    "https://films.example/watch?v=abc",
    "https://a.example/~me/notes.pdf",
    "https://papers.example/a.pdf#page=3",
  ]) {
    assert.deepEqual(read(`${words}\n${link}\n${words}`), [["", "model=abc", "", words]], words);
    assert.deepEqual(read(`${words} ${link}`), [["", "model=abc", words, ""]], words);
  }
});

test("the bare address of the app is its map", () => {
  const app = "https://a.example/ariel/";
  assert.deepEqual(read(app, `${app}compare`), [["", "", "", ""]]);
  assert.equal(read(`${app}\n${app}game`).length, 2);
});

test("a part that only one page has names that page", () => {
  assert.deepEqual(read("https://a.example/site/?game=7"), [["game", "game=7", "", ""]]);
});

test("a bad list is named", () => {
  for (const [text, message] of [
    ["", /from 1 to 100/],
    ["/game\n".repeat(101), /from 1 to 100/],
    ["/game\nhttp://localhost/nowhere", /Line 2: there is no page 'nowhere'/],
    ["https://a.example/game\nhttps://a.example/baem", /Line 2: there is no page 'baem'/],
    ["https://a.example/baem?model=toy", /Line 1: there is no page 'baem'/],
    ["x".repeat(300_000), /over 200,000/],
  ] as const) {
    assert.throws(() => read(text), message);
  }
});
