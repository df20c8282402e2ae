"""A mock with each fault that servers have is recorded rightly, or refused."""

import math

import pytest

import ariel_core
from ariel_core import UNEXPLORED, ArielError, ArielWarning
from ariel_core.models import folder
from ariel_core.recordings.files import RecordingFiles
from ariel_core.recordings.server import client
from ariel_core.recordings.server.replies import Completion
from recordings.mock_server import END, HALF, LANGUAGE, OTHER, REST

MESSAGES = [{"role": "user", "content": "Name a fruit."}]
TRUTH = {"A": 0.1, "A fig": 0.225, "A fig.": 0.075, "A 1": 0.05, "Pear": 0.3}
AFTER_THINKING = LANGUAGE | {b"A": {b" fig": 0.56, END: 0.24, b" ": 0.1}}
THREE = {b"": {b"A": 0.5, b"B": 0.3, b"C": 0.2}}
FOUR = {b"": {b"A": 0.4, b"B": 0.3, b"C": 0.2, b"D": 0.1}}
RARE_SPACE = {b"": {b"A": 0.1, b"B": 0.8}, b"A": {END: 0.9, b" cat": 0.05}}
BLANK_END = {"labels": [(END, b"")]}


def shares(part, *texts):
    return pytest.approx([float(part.box(text).volume) for text in texts], rel=1e-6)


def is_unknown(part, text):
    with pytest.raises(ArielError, match="unknown"):
        part.box(text)
    return True


def name(habits):
    return ",".join(
        f"{key}={'…' if isinstance(value, dict) else value}" for key, value in habits.items()
    )


@pytest.mark.parametrize(
    "habits",
    [
        {},
        {"statuses": [429, 500, 503]},
        {"most_allowed": 20, "must_be_asked": True},
        {"has_usage": False},
        {"is_strict": True},
        BLANK_END,
        BLANK_END | {"is_greedy": True},
        {"labels": [(END, b"<turn|>")]},
        {"labels": [(END, b"EOT")], "is_greedy": True},
        {"spelling": "sentencepiece"},
        {"spelling": "byte-level"},
        {"spelling": "vllm"},
        {"spelling": "vllm"} | BLANK_END,
        {"top_k": 2},
        {"api": "vllm", "misread": AFTER_THINKING, "spelling": "stripped", "top_k": 2},
    ],
    ids=name,
)
def test_each_reply_has_its_probability_and_the_rest_is_unexplored(ask, habits):
    part = ask(habits)
    assert shares(part, *TRUTH) == list(TRUTH.values())
    apple = 0.1 if "🍎" in part.decode([[0.85, 0.5]]) else 0  # if the server happened to write it
    assert part.recording.unexplored == pytest.approx(0.25 - apple)
    assert part.decode([[0.95, 0.5], [0.1, 0.99]]) == [UNEXPLORED, f"A{UNEXPLORED}"]


def test_by_ids_a_prefix_is_read_as_it_was_meant(ask):
    language = LANGUAGE | {b"Pear": {OTHER: 0.5, END: 0.5}}
    part = ask({"api": "llama.cpp", "language": language, "misread": AFTER_THINKING})
    texts = "A", "A 1", "🍎", "Pear", "Pear<|other|>"
    assert shares(part, *texts) == [0.1, 0.05, 0.1, 0.15, 0.15]


@pytest.mark.parametrize("habits", [{}, {"has_old_layout": True}, {"api": "vllm"}], ids=name)
def test_a_plain_prompt_is_completed(ask, habits):
    assert shares(ask(habits, prompt=">"), "A fig") == [0.225]


@pytest.mark.parametrize("api", ["openai", "llama.cpp", "vllm"])
def test_a_begun_reply_is_continued(ask, api):
    part = ask({"api": api}, prompt=[*MESSAGES, {"role": "assistant", "content": "A"}])
    assert shares(part, " fig") == [0.45]


@pytest.mark.parametrize("habits", [{}, BLANK_END, BLANK_END | {"has_old_layout": True}], ids=name)
def test_half_a_character_that_is_listed_as_an_empty_token_is_no_end(ask, habits):
    language = {b"": {b"A": 0.6, b"B": 0.3}, b"B": {HALF: 0.7, END: 0.1}, b"B" + HALF: {REST: 1}}
    part = ask(habits | {"language": language, "spelling": "vllm"})
    assert shares(part, "A", "B") == [0.6, 0.03]
    assert part.recording.finished == pytest.approx(0.63)


def test_a_list_from_inside_a_character_is_not_taken_for_the_one_before_it():
    rest = {"bytes": list(REST), "logprob": 0}
    written = {"token": "🍎", "logprob": 0, "top_logprobs": [rest]}
    answer = Completion(choices=[{"text": "🍎", "logprobs": {"content": [written]}}])
    assert answer.reply(2).listed == []


def test_every_end_token_is_found_and_a_rare_one_is_not_taken_for_text(ask):
    language = {b"": {b"A": 0.9}, b"A": {END: 0.6, b"<eos>": 0.1, b"[END]": 0.001, b"<b>": 0.2}}
    part = ask({"language": language, "ends": (END, b"<eos>", b"[END]")})
    assert shares(part, "A", "A<b>") == [0.63, 0.18]
    assert is_unknown(part, "A[END]")
    assert part.language.stored_as.card.ends == 2


def test_a_list_with_a_choice_is_not_trusted_if_none_such_could_be_compared(ask):
    language = {b"": {b"7": 0.6, b"1": 0.3}, b"1": {END: 0.2, b"0": 0.8}}
    misread = language | {b"1": {END: 0.7, b"0": 0.3}}
    part = ask({"language": language, "misread": misread, "is_greedy": True, "has_usage": False})
    assert shares(part, "7") == [0.6]
    assert is_unknown(part, "1")


def test_a_label_that_may_have_lost_its_space_is_unexplored_if_it_is_too_rare_to_draw(ask):
    language = {b"": {b"A": 0.5, b"B": 0.4}, b"A": {END: 0.9, b" cat": 0.0001}}
    part = ask({"language": language, "spelling": "stripped", "has_usage": False})
    assert shares(part, "A") == [0.45]
    assert is_unknown(part, "Acat")


@pytest.mark.parametrize("habits", [{}, BLANK_END], ids=name)
def test_an_end_token_is_found_if_the_server_lists_nothing_when_it_stops(ask, habits):
    """As Ollama does. Where the end is certain, no list is to be had."""
    part = ask(habits | {"lists_last": False})
    assert shares(part, "A", "A fig") == [0.1, 0.225]
    assert is_unknown(part, "Pear")


@pytest.mark.parametrize(
    "habits",
    [
        {"top_k": 2},
        {"top_k": 2, "needs_positive_top_k": True},
        {"heeds_top_k": False},
        {"is_strict": True},
    ],
)
def test_a_tiny_language_may_add_up_to_one(ask, habits):
    assert shares(ask(habits | {"language": THREE}), *"ABC") == [0.5, 0.3, 0.2]


def test_a_server_that_continues_is_not_refused_for_a_list_that_never_changes(ask):
    row = {b"x": 0.5, END: 0.5}
    habits = {"language": {b"x" * n: row for n in range(20)}, "heeds_top_k": False}
    assert shares(ask(habits | {"lists_last": False}, max_tokens=5), "", "xx") == [0.5, 0.125]


def test_a_space_that_is_dropped_from_the_start_of_a_reply_is_no_part_of_it(ask):
    language = {b"": {b" A": 0.6, b" B": 0.3}, b" A": {b" fig": 0.5, END: 0.5}}
    part = ask({"language": language, "drops_first_space": True, "spelling": "sentencepiece"})
    assert shares(part, "A fig", "B") == [0.3, 0.3]


@pytest.mark.parametrize("spelling", ["sentencepiece", "byte-level"])
def test_a_raw_piece_is_read_though_no_whole_reply_has_it(ask, spelling):
    assert shares(ask({"spelling": spelling, "language": RARE_SPACE}), "A cat") == [0.005]


def test_with_fewer_tokens_than_were_asked_for_more_is_unexplored(ask):
    part = ask({"listed": 1})
    assert (shares(part, "A fig"), part.recording.finished) == ([0.225], pytest.approx(0.225))
    assert is_unknown(part, "Pear")


@pytest.mark.parametrize("has_usage", [True, False])
def test_a_prefix_that_the_server_reads_otherwise_is_left_unexplored(ask, has_usage):
    first = {b"A": 0.5, b" A": 0.1, b"P": 0.1, b"Pear": 0.2}
    language = LANGUAGE | {b"": first, b"P": {END: 0.6, b"ear": 0.4}}
    part = ask({"strips": True, "is_greedy": True, "has_usage": has_usage, "language": language})
    assert shares(part, "A fig", "Pear") == [0.225, 0.2]
    assert part.recording.finished == pytest.approx(0.66)  # not "A 1", " A" or "P" "ear"


def test_a_first_token_needs_no_server_that_continues(ask):
    assert shares(ask({"continues": False}, max_tokens=1), "A", "Pear") == [0.5, 0.3]


@pytest.mark.parametrize(
    ("habits", "message"),
    [
        ({"statuses": [429] * 9}, "answered 429.*fewer requests"),
        ({"statuses": [500] * 9}, "answered 500"),
        ({"statuses": [401]}, "ARIEL_SERVER_KEY"),
        ({"statuses": [200]}, "does not answer as OpenAI's API does"),
        ({"most_allowed": 0}, "too many logprobs"),
        ({"has_logprobs": False}, "no log probabilities"),
        ({"continues": False}, "starts a new turn.*ollama show"),
        ({"continues": False, "has_usage": False}, "starts a new turn"),
        ({"misread": AFTER_THINKING}, "differ by 4%.*by 4.*empty think block"),
        ({"misread": AFTER_THINKING, "has_usage": False}, "empty think block"),
        ({"spelling": "stripped"}, "do not spell"),
        ({"spelling": "stripped", "must_be_asked": True, "is_greedy": True}, "do not spell"),
        ({"spelling": "stripped", "language": RARE_SPACE}, "do not spell"),
        ({"top_k": 2, "heeds_top_k": False}, "add up to 1"),
        ({"top_k": 1, "is_strict": True}, "add up to 1"),
        ({"top_k": 2, "heeds_top_k": False, "language": THREE}, "add up to 1"),
        ({"top_k": 3, "heeds_top_k": False, "lists_zeros": True, "language": FOUR}, "add up to 1"),
        ({"lists_last": False, "language": THREE}, "does not show|none would finish"),
    ],
    ids=lambda value: name(value) if isinstance(value, dict) else "",
)
def test_a_server_that_would_be_recorded_wrongly_is_refused(ask, habits, message, tmp_path):
    with pytest.raises(ArielError, match=message):
        ask(habits, out=tmp_path / "part")
    assert not (tmp_path / "part").exists()


@pytest.mark.parametrize("habits", [{"continues": False}, {"misread": AFTER_THINKING}], ids=name)
def test_a_string_prompt_is_checked_too(ask, habits):
    with pytest.raises(ArielError, match="beginning of its own text"):
        ask(habits, prompt=">")


@pytest.mark.parametrize(
    ("asked", "habits", "stored"),
    [
        (r"C:\Users\me\fruit.gguf", {"models": [r"C:\Users\me\fruit.gguf"]}, "fruit.gguf"),
        (r"\\office\me\fruit", {}, "fruit"),
        ("gpt-4o", {"answers_as": "/home/me/fruit/"}, "fruit"),
        ("me/fruit", {"models": ["other", "me/fruit:latest"]}, "me/fruit"),
    ],
)
def test_the_name_is_that_of_the_model_that_answers_with_no_path(ask, asked, habits, stored):
    assert ask(habits, asked, max_tokens=1).recording.model == stored


def test_a_name_that_the_server_only_repeats_is_refused(ask):
    with pytest.raises(ArielError, match=r"no model 'gpt-4o'.*fruit"):
        ask({"models": ["fruit"]}, "gpt-4o", max_tokens=1)


def test_a_string_has_no_template_to_take_options(ask):
    with pytest.raises(ArielError, match="no chat template"):
        ask(prompt=">", template_options={"enable_thinking": False})


def test_a_time_out(ask, monkeypatch):
    monkeypatch.setattr(client, "_RETRIES", 0)
    with pytest.raises(ArielError, match=r"did not answer within 0.05 seconds"):
        ask({"delay": 0.5}, timeout=0.05)


def test_requests_go_in_parallel_with_the_template_s_options(ask, mock):
    ask({"delay": 0.01}, template_options={"enable_thinking": False}, max_tokens=1)
    assert mock.most_busy > 1
    assert mock.seen[-1]["chat_template_kwargs"] == {"enable_thinking": False}


@pytest.fixture
def leaving(mock, ask, monkeypatch):
    """The server has a long reply, and goes away before it has been asked for all of that."""
    monkeypatch.setattr(client, "_RETRIES", 0)
    ask({"language": {b"x" * n: {b"x": 0.9} for n in range(30)}}, steps=12)
    mock.lasts = 2 * len(mock.seen)


def test_a_run_whose_server_goes_away_is_kept_and_continued(leaving, mock, ariel, tmp_path):
    command = ["record", "--model", "fruit", "--server", mock.url, "--out", tmp_path]
    command += ["--chat", "--prompt", "Name a fruit."]
    stopped = ariel(*command)
    assert stopped.exit_code == 1
    assert "cannot be reached" in stopped.stderr
    first = ariel_core.load(tmp_path, dim=2)
    mock.lasts = math.inf
    assert f"{0.9**30:.1%} holds finished texts" in ariel(*command).stderr
    assert ariel_core.load(tmp_path, dim=2).fingerprint == first.fingerprint


def test_the_library_gives_what_it_has_with_a_warning(leaving, ask):
    with pytest.warns(ArielWarning, match="resume="):
        first = ask()
    assert ask({"lasts": math.inf}, resume=first).recording.finished == pytest.approx(0.9**30)


def test_a_recording_by_ids_is_continued_only_by_ids(ask):
    first = ask({"api": "llama.cpp"}, steps=2)
    assert shares(ask(resume=first), *TRUTH) == list(TRUTH.values())
    with pytest.raises(ArielError, match="only one can be asked by token ids"):
        ask({"api": "openai"}, resume=first)


def test_a_recording_of_an_unchecked_server_opens_but_is_not_continued(ask, tmp_path):
    """Such a recording gave the end marker the number 0."""
    files = ask().language.stored_as
    cuts, table = files.unpack()
    older = RecordingFiles.of(files.card, cuts, table._replace(ids=[0, *table.ids[1:]]))
    folder.write(tmp_path, older)
    assert shares(ariel_core.load(tmp_path, dim=2), "A fig") == [0.225]
    with pytest.raises(ArielError, match="did not check the server"):
        ask(out=tmp_path)
