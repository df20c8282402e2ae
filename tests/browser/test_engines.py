"""The same seeded questions to the browser's engine and to Python's. No answer may differ.

They run in Chromium. With FIREFOX set to that program's path, they run there instead.
"""

import json
import os
import re
import subprocess
import threading
from dataclasses import replace
from fractions import Fraction
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from random import Random
from typing import get_args

import pytest

import ariel_core
from ariel_core import ArielError
from ariel_core.coding.points import as_points, decimal_text, short_centre
from ariel_core.coding.shaping import Shaping
from ariel_core.engine import engine
from ariel_core.engine.browser_file import pack
from ariel_core.engine.budget import Budget
from ariel_core.engine.framing import frame
from ariel_core.models.folder import ModelFiles
from ariel_core.probabilities.events import PhraseRelation
from ariel_core.recordings.text_model import open_recording
from ariel_core.spaces.loading import open_files, open_folder, open_language
from ariel_core.text.as_written import AsWritten
from ariel_core.text.normal_form import FIRST, LATEST
from ariel_core.training.own_text import plan
from ariel_core.viewer import BUNDLE

PAGES = BUNDLE.parent / "web/tests/pages"
DIMS = (1, 2, 16, 1024)
OWN_TEXT = ["The cat sleeps."] * 9 + [
    "The cat eats.",
    "A dog barks!",
    "Où est le chat ?",
    "<b>2.5</b>",
    "The 猫 says: “我想喝茶……”",
    "น้ำ यह घर है। שלום",
]
WRITTEN = [*OWN_TEXT, "„The cat“, it’s  said.", "the Cat\u202f? THE CAT-flap", "私 は 学生 です。"]
ORDINARY = ["", "abc", "CC", "the cat", "what color is the ca", "what color is the ", "is it a"]
ORDINARY += ["Is it  HUGE,teal and red?", "is it a pianno ?"]
AWKWARD = [
    "  ⟨empty⟩\x1f",
    "it’s 2.5, 3,000 or 12:30… (really)",
    "\ufeffwhat\u200b\u00a0is\x85it\u2028\x1c?\r\n",
    "ΟΔΟΣ İstanbul STRAẞE ǅ ﬁn",
    "e\u0301 \u212b \u1100\u1161\u11a8 ٣.٤ １.２",
    "我想喝茶。¿Qué? «oui» 🙂👩‍👩‍👧",
    "a\\b 'c' \"d\" \x00\x7f non\u2011stop",
    "\ua7cb\U00010d50 \U00011f51.\U00011f52 \u0264",  # unknown to Python 3.11, known to browsers
    "the 猫 says: “我",
    "the 猫 says: “我想喝茶……”",
    "İi̇̇ ‘a’ \u200fso\xadft ๒.5 2.๒ ٣٫٤ 我 \u0301 col·legi — x",
    *ORDINARY,
    "piano " * 65,
    "x" * 50_001,
]


@pytest.fixture(scope="module")
def languages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    sentences = list(map(LATEST, OWN_TEXT))
    plan(sentences, "counts").run(folder / "counts")
    plan(sentences, "lstm").adjusted(20, None).run(folder / "lstm")
    own = {f"own-{kind}": open_folder(folder / kind) for kind in ("counts", "lstm")}
    own["own-ngram"] = open_files(plan(sentences, "ngram", order=2).run(None))
    for kind, version in [("counts", 4), ("ngram", 3), ("lstm", 3)]:
        job = plan(WRITTEN, kind, form=AsWritten(version))
        own[f"written-{kind}"] = open_files(job.adjusted(20, None).run(None))
    shipped = {name: open_language(name) for name in ("abc", "toy", "questions", "replies-fruit")}
    sources = {
        "recorded-mos": ariel_core.load("questions-mos", max_tokens=7),
        "recorded-abc": ariel_core.load("abc"),
        "recorded-written": ariel_core.train(WRITTEN, keep_case=True, title="Cats", progress=False),
        "recorded-function": ariel_core.from_function(lambda _: [5, 1, 1, 2], ["The", "cat", "猫"]),
    }
    recorded = {
        name: ariel_core.record(x, steps=200, progress=False) for name, x in sources.items()
    }
    files = recorded["recorded-function"].language.stored_as
    origin = files.card.origin.model_copy(update={"source": "server"})
    served = replace(files, card=files.card.model_copy(update={"origin": origin}))
    own["recorded-server"] = open_recording(served)
    colour = open_language("replies-colour").stored_as
    own["three-ends"] = open_recording(
        replace(colour, card=colour.card.model_copy(update={"ends": 3}))
    )
    return shipped | own | {name: space.language for name, space in recorded.items()}


@pytest.fixture(scope="module")
def in_browser(languages, tmp_path_factory, request):
    """Serves a model and some questions as files, and takes the answers as a POST.

    One page answers for all tests, since a new one would spend long in compiling the engine.
    """
    folder, waiting, posted = tmp_path_factory.mktemp("engine"), Queue(), Queue()
    (folder / "viewer.js").write_bytes(BUNDLE.read_bytes())
    (folder / "engine.js").write_bytes((PAGES / "engine.js").read_bytes())
    (folder / "index.html").write_text('<script type="module" src="engine.js"></script>')

    class Files(SimpleHTTPRequestHandler):
        def do_POST(self):
            """Take the latest answers, and reply when the next questions are there."""
            if answers := self.rfile.read(int(self.headers["Content-Length"])):
                posted.put(answers)
            if waiting.get():
                self.send_error(410)

        def log_message(self, *_):
            pass

    def ask_all(model, questions):
        (folder / "model").write_bytes(pack(languages[model["name"]]))
        (folder / "asked.json").write_text(json.dumps({"model": model, "questions": questions}))
        waiting.put(True)
        return json.loads(posted.get(timeout=300))

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        if firefox := os.environ.get("FIREFOX"):
            (folder / "profile").mkdir()
            command = [firefox, "--headless", "--profile", folder / "profile", url]
            close = subprocess.Popen(command).terminate
        else:
            page = request.getfixturevalue("chromium").new_page()
            page.goto(url)
            close = page.close
        yield ask_all
        close()
        waiting.put(False)  # nobody is left to reply to
        server.shutdown()


@pytest.fixture
def compare(languages, in_browser):
    def in_python(model, question):
        asked = engine.read_request(json.dumps({"model": model, "question": question}).encode())
        try:
            return json.loads(engine.reply(languages[model["name"]], asked, Budget()))
        except ArielError as error:
            return {"refusal": str(error)}

    def both(name, questions, **shaping):
        model = engine.ModelSpec(name=name, **shaping).model_dump()
        answers = in_browser(model, questions)
        for question, theirs in zip(questions, answers, strict=True):
            ours = in_python(model, question)
            assert first_difference(ours, theirs) is None, str(question)[:300]
        return answers

    return both


def first_difference(ours, theirs, place=""):
    """Even floats must be equal, except for bits, which each side's own logarithm gives, and for
    sums of areas and bounds on them, which Python rounds outward."""
    if ours == theirs:
        return None
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        pairs = [(key, ours[key], theirs[key]) for key in ours]
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        pairs = zip(range(len(ours)), ours, theirs, strict=True)
    else:
        is_same = place.endswith(("/bits", "/entropy")) and abs(ours - theirs) < 1e-9
        is_area = re.search(r"/(low|high|estimate|\w*nterval/.|cutOff|area)$|^/\d+/[01]$", place)
        if is_area and isinstance(ours, float):
            is_same = theirs == pytest.approx(ours, rel=1e-9, abs=0)
        return None if is_same else f"{place}: {str(ours)[:300]} != {str(theirs)[:300]}"
    return next(
        filter(None, (first_difference(a, b, f"{place}/{key}") for key, a, b in pairs)), None
    )


def texts(numbers):
    return [decimal_text(x) for x in numbers]


def point(random, dim):
    bits = 120 if dim <= 16 else 24  # with many axes, each is cut only once
    return texts(Fraction(random.getrandbits(bits), 2**bits) for _ in range(dim))


def about_a_slice(random, anchor, axes, window):
    at = {"anchor": anchor, "axes": axes, "ends": texts([*window[0], *window[1]])}
    places = [[0, 0], [1, 1], *([random.random(), random.random()] for _ in range(3))]
    detail = {"thinnest": [0.004, 0.008], "floor": 0.002, "breadth": 25, "steps": 260}
    ends = [list(anchor) for _ in range(3)]
    for end in ends:
        for axis, reach in zip(axes, window, strict=False):
            end[axis] = decimal_text(reach.low + reach.width * Fraction(random.randint(0, 64), 64))
    return [
        {"kind": "scene", "slice": at, **detail},
        {"kind": "probe", "slice": at, "places": places},
        {"kind": "beam", "slice": at, "count": 8},
        {"kind": "path", "corners": ends, "lengths": [3, 7]},
    ]


def questions_for(language, seed, dims, typed):
    random, questions = Random(seed), [{"kind": "about"}]
    for dim in dims:
        faces = [["0"] * dim, ["1"] * dim, [random.choice("01") for _ in range(dim)]]
        points = [point(random, dim) for _ in range(12 if dim <= 16 else 3)]
        questions += [{"kind": "read", "point": p} for p in points]
        questions += [{"kind": "read", "point": p, "length": 40} for p in faces]
        (tokens,) = language.decode(as_points([points[0]], dim)).sentences()
        (box,) = language.boxes([tokens], dim)
        axes = random.sample(range(min(dim, 6)), min(dim, 2))
        window = frame([box], axes, [random.choice([4, 60, 10**9])] * 2)
        questions += about_a_slice(random, texts(short_centre(box)), axes, window)
        questions.append({"kind": "follow", "tokens": tokens})
    questions.append({"kind": "path", "corners": [point(random, 16) for _ in "ab"], "lengths": [1]})
    return questions + [{"kind": k, "text": text} for text in typed for k in ("find", "complete")]


def dims_for(name, options):
    """A model decides only the weights, so one of each kind is enough to try every dimension."""
    is_first_of_its_kind = name in ("abc", "toy", "own-ngram", "written-counts", "replies-fruit")
    return DIMS if is_first_of_its_kind and not options else (2,)


def typed_for(shaping):
    """A text is read into tokens before any reshaping, so that needs only the ordinary texts."""
    return ORDINARY if shaping.keys() - {"prompt"} else AWKWARD


def assert_answered(questions, answers):
    """Two refusals would agree too. Only typed texts may be refused, and not all of them."""
    refused = [q for q, answer in zip(questions, answers, strict=True) if "refusal" in answer]
    assert all("text" in question for question in refused)
    assert len(refused) < sum("text" in question for question in questions)


@pytest.mark.parametrize(
    ("name", "shaping"),
    [
        ("abc", {}),
        ("abc", {"temperature": 0.3, "top_k": 2}),
        ("toy", {}),
        ("toy", {"temperature": 1.7, "top_k": 40, "top_p": 0.95}),
        ("questions", {}),
        ("questions", {"temperature": 0.7, "top_p": 0.9, "min_p": 0.02}),
        ("own-counts", {"temperature": 2.0, "top_p": 0.99}),
        ("own-lstm", {}),
        ("questions", {"prompt": "What zebu", "temperature": 0.8}),
        ("own-counts", {"prompt": "the"}),
        ("own-ngram", {}),
        ("written-ngram", {}),
        ("written-ngram", {"prompt": "„The cat“", "temperature": 0.7, "top_k": 45}),
        ("written-counts", {}),
        ("written-lstm", {"prompt": "The", "temperature": 0.8}),
    ],
    ids=str,
)
def test_borders_readings_paths_scenes_and_texts(compare, languages, name, shaping):
    options = {key: value for key, value in shaping.items() if key != "prompt"}
    language = languages[name].given(shaping.get("prompt", "")).reshaped(Shaping(**options))
    asked = questions_for(
        language, len(name) + len(shaping), dims_for(name, shaping), typed_for(shaping)
    )
    assert_answered(asked, compare(name, asked, **shaping))


@pytest.mark.parametrize(
    ("name", "prompt"),
    [
        ("abc", "AC"),
        ("abc", "CA"),
        ("toy", " "),
        ("toy", "is"),
        ("toy", "pianno"),
        ("toy", "a " * 64),
    ],
)
def test_prompts_at_the_edges(compare, name, prompt):
    asked = [{"kind": "about"}, {"kind": "find", "text": "b"}, {"kind": "find", "text": "a " * 64}]
    assert len(compare(name, asked, prompt=prompt)) == 3


@pytest.mark.parametrize("name", ["written-counts", "written-ngram", "written-lstm"])
def test_searches_that_ignore_case(compare, name):
    typed = [
        "THE CAT sleeps .",
        "the cat",
        "the cat ",
        "„the cat“, IT'S sa",
        "a dog the CAT",
        "the cat sleeps",
        "!zz",
    ]
    asked = [
        {"kind": kind, "text": text, "literal": literal}
        for text in typed
        for kind in ("find", "complete")
        for literal in (False, True)
    ]
    assert "refusal" not in compare(name, asked)[0]


TYPED = ["Apple.", "App", "A fruit is a", "A fruit is an ap", "Applz", " Apple", "what", "what is"]
TYPED += ["what color is the", "The cat", " The  cat ", "The c", "cat 猫", "Apple⟨…⟩", "is", "🍎"]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("replies-fruit", {}),
        ("replies-fruit", {"temperature": 0.3, "min_p": 0.001}),
        ("replies-fruit", {"temperature": 1.5, "top_k": 300, "top_p": 0.9}),
        ("replies-fruit", {"prompt": "A fruit", "top_k": 4}),
        ("recorded-mos", {}),
        ("recorded-mos", {"prompt": "What", "temperature": 0.6, "top_p": 0.95}),
        ("recorded-abc", {"temperature": 2.0}),
        ("recorded-written", {"prompt": "The"}),
        ("recorded-function", {}),
        ("recorded-function", {"prompt": "The", "top_p": 0.7}),
    ],
    ids=str,
)
def test_recordings(compare, languages, name, options):
    language = engine.chosen(languages[name], engine.ModelSpec(name=name, **options))
    whole = {"anchor": ["0.5", "0.5"], "axes": [0, 1], "ends": ["0", "1", "0", "1"]}
    detail = {"thinnest": [0.004, 0.008], "floor": 0.0003, "breadth": 250, "steps": 5000}
    asked = [{"kind": "scene", "slice": whole, **detail}]
    asked += questions_for(language, len(options), dims_for(name, options), typed_for(options))
    slices = [question["slice"] for question in asked if question["kind"] == "scene"]
    asked += [{"kind": "explored", "slice": each, "tiles": [7, 5]} for each in slices]
    asked += [{"kind": kind, "text": text} for text in TYPED for kind in ("find", "complete")]
    answers = compare(name, asked, **options)
    assert any(region["kind"] == "sentence" for region in answers[0]["regions"])
    assert_answered(asked, answers)


@pytest.mark.parametrize(
    ("name", "options", "phrases"),
    [
        ("abc", {}, ["A", "bc", "CA"]),
        ("toy", {"min_p": 0.01}, ["is it", "red"]),
        ("toy", {}, ["a pianno"]),
        ("questions", {}, ["is the", "DOG", "man's", "2.5", "zebu", "?"]),
        ("own-counts", {}, ["喝茶", "où est", "น้ำ", "घर"]),
        ("written-ngram", {}, ["the cat", "喝茶", "it's", "?"]),
        ("replies-fruit", {}, ["Apple", "a fruit", "1"]),
        ("replies-fruit", {"prompt": "A fruit", "temperature": 0.8}, ["is", "apple"]),
        ("three-ends", {"temperature": 0.7, "top_k": 9}, ["blue"]),
        ("three-ends", {"top_p": 0.8}, ["blue"]),
        ("recorded-mos", {}, ["what", "the"]),
        ("recorded-mos", {"temperature": 1.4, "top_k": 30, "top_p": 0.9}, ["what", "the"]),
        ("recorded-server", {"temperature": 1.5, "top_p": 0.9}, ["the cat", "猫"]),
        ("recorded-abc", {"top_k": 2, "min_p": 0.3}, ["A", "bc"]),
        ("own-counts", {"prompt": "the", "temperature": 2.0, "top_k": 2}, ["cat", "eats"]),
        ("toy", {}, ["(a|the)"]),
        ("recorded-function", {}, ["the cat", "猫"]),
    ],
    ids=str,
)
def test_areas(compare, name, options, phrases):
    whole = {"anchor": ["0.5", "0.5"], "axes": [0, 1], "ends": ["0", "1", "0", "1"]}
    detail = {"thinnest": [0.004, 0.008], "floor": 0.003, "breadth": 25, "steps": 100}
    known = [{"text": text, "ends": ends} for text in [*TYPED, "", "AB"] for ends in (True, False)]
    asked = [
        {"kind": "likeliest", "count": 5, "steps": 120},
        {"kind": "probabilities", "texts": known},
    ]
    asked.append({"kind": "outline", "count": 15, "samples": 8})
    asked += [{"kind": "answers", "choices": c, "count": 9, "steps": 150} for c in (phrases, [])]
    for relation in get_args(PhraseRelation):
        words = [phrase for phrase in phrases if (relation, phrase) != ("is", "?")]
        event = {"relation": relation, "phrases": words}
        asked.append({"kind": "measure", "event": event, "steps": 150})
        asked.append({"kind": "scene", "slice": whole, **detail, "event": event})
    refused = sum("refusal" in answer for answer in compare(name, asked, **options))
    assert refused == (7 if phrases in (["a pianno"], ["(a|the)"]) else 0)


@pytest.mark.parametrize("prompt", ["Applz", "Apple. A", "Kumquat is"])
def test_a_prompt_that_a_recording_has_not_explored(compare, prompt):
    (answer,) = compare("replies-fruit", [{"kind": "about"}], prompt=prompt)
    assert "The prompt" in answer["refusal"]


def test_the_faces_to_the_end(compare):
    corners = [["0"], ["1"], ["0", "1"], ["1", "0"], ["1", "1"], ["1"] * 16]
    answers = compare("questions", [{"kind": "read", "point": corner} for corner in corners])
    assert max(len(answer["cuts"]) for answer in answers) == 513


def test_a_zoom_of_200_digits_on_a_spelled_word(compare, languages):
    language, random = languages["questions"], Random(0)
    (box,) = language.boxes([language.tokens("is Ёжик в тумане 世界 🙂 zzyzx qwxv jjkk ?")], 1)
    assert box.volume < Fraction(1, 10**200)
    centre = texts(short_centre(box))
    asked = about_a_slice(random, centre, [0], frame([box], [0], [5]))
    scene, *_ = compare("questions", [*asked, {"kind": "read", "point": centre}])
    assert "is ёжик в тумане 世界 🙂 zzyzx qwxv jjkk ?" in [r.get("text") for r in scene["regions"]]


def test_bytes_that_spell_no_character(compare, languages):
    language, random = languages["questions"], Random(0)
    first = len(language.vocabulary.labels) - 257
    odd = [
        b"\xef\xbb\xbfa",
        b"\xed\xa0\x80",
        b"\xc0\x80",
        b"\xf0\x9f\x99",
        b"\xef\xbf\xbd",
        b"a b\xc2\x85",
    ]
    spellings = [*odd, b"\xe2\x80\xa8\xc2\xa0", *(random.randbytes(6) for _ in range(40))]
    boxes = language.boxes([[first + byte for byte in word] + [5] for word in spellings], 2)
    answers = compare(
        "questions", [{"kind": "read", "point": texts(short_centre(b))} for b in boxes]
    )
    assert not any(answer["isCanonical"] for answer in answers)


@pytest.mark.parametrize(
    ("name", "form"),
    [("abc", FIRST), ("own-counts", LATEST), ("written-ngram", AsWritten(3))],
    ids=["1", "2", "3"],
)
def test_the_normal_form_of_every_character(in_browser, name, form):
    """Each is tried for its case, as a digit, as a space, and before an accent."""
    characters = [chr(code) for code in range(0x30000) if not 0xD800 <= code < 0xE000]
    tries = [f"{c}.{c}\u0301" for c in characters]
    asked = [*AWKWARD, *(" ".join(tries[i : i + 500]) for i in range(0, len(tries), 500))]
    answers = in_browser(engine.ModelSpec(name=name).model_dump(), asked)
    assert first_difference([[form.split(text), form(text)] for text in asked], answers) is None


def test_a_model_that_the_browser_cannot_match_stays_in_python():
    assert pack(open_language("questions-mos")) is None
    assert pack(open_language("questions-kerbs")) is None
    files = open_language("toy").files
    singles = {name: x.astype("float32") for name, x in files.card.shape.tensors(files).items()}
    assert pack(open_files(ModelFiles.of(files.card, singles))) is None
