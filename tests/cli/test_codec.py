import json
import os
import subprocess
import sys
from random import Random
from types import SimpleNamespace

import pytest

import ariel_core
from ariel_core.cli.main import main


def test_a_messy_file_comes_back_clean(ariel, toy):
    encoded = ariel(
        "encode", "--dim", 3, stdin="\ufeffIs it RED?\r\n\r\n  \r\n⟨empty⟩\r\n".encode()
    )
    first = json.loads(encoded.stdout.splitlines()[0])
    assert (first["text"], first["model"]) == ("is it red ?", toy.fingerprint)
    assert first["bits"] == pytest.approx(ariel_core.load("toy").box("is it red ?").bits, abs=1e-3)
    assert ariel("decode", stdin=encoded.stdout).stdout == "is it red ?\n⟨empty⟩\n"


@pytest.mark.parametrize(
    "rows",
    [
        "0.1 0.1\n1 1\n",
        "My points\n\nx,y\n0.1,0.1\n,\n1,1",
        "\ufeffaxis 0;axis 1\r\n0,1;0,1\r\n1;1\r\n",
        '{"point": [0.1, "0.1"]}\n[1, 1]\n',
    ],
)
def test_rows_of_numbers(ariel, rows):
    assert ariel("decode", "--model", "abc", stdin=rows.encode()).stdout == "A\nBCC\n"


def test_json_numbers_keep_every_digit(ariel):
    just_below = '{"point": [0.09999999999999999999999999]}'
    assert ariel("decode", "--model", "abc", stdin=just_below).stdout == "A\n"


@pytest.mark.parametrize(
    ("args", "stdin", "message"),
    [
        (["encode"], "is it red ?\n\nis it redd ?", "Line 3: This model does not know 'redd'"),
        (["encode", "--model", "abc"], "A\nCA", "Line 2: 'CA' has no box"),
        (["encode"], "is it red ?".encode("utf-16"), "Line 1 is not UTF-8"),
        pytest.param(["encode"], "x" * 2_000_000, "Line 1 is over the limit", id="long"),
        (["decode"], "0.5 0.5\n0.5", "Line 2: The dimension is 2"),
        (["decode", "--dim", 3], "0.5 0.5", "Line 1: The dimension is 3"),
        (["decode"], "nan nan\n0.5 0.5", "Line 1: On axis 0, 'nan'"),
        (["decode"], "0.5,,0.5", "Line 1: On axis 1"),
        (["decode"], "is it red ?", "Line 1: 'is it red ?' is no point"),
        (["decode"], '{"point": [0.5', "Line 1: This is not one whole JSON"),
        (["decode"], '{"text": "x"}', 'Line 1: There is no list under "point"'),
        (["decode"], '{"point": []}', "Line 1: The dimension must be"),
        (
            ["decode"],
            '{"point": [0.5], "model": "other"}',
            "Line 1: The point was made with another",
        ),
        (["encode", "missing.txt"], None, "No such file"),
        (["sample", "--dim", 0], None, "from 1 to 1024"),
    ],
)
def test_bad_input(ariel, args, stdin, message):
    result = ariel(*args, stdin=stdin)
    assert result.exit_code != 0
    assert message in result.stderr


def test_sample_is_the_librarys(ariel):
    printed = ariel("sample", "-n", 5, "--seed", 3, "--dim", 2).stdout
    assert printed.splitlines() == ariel_core.load("toy", dim=2).sample(5, seed=3)


def test_points_are_the_same_on_another_cpu_and_thread_count(ariel, toy):
    random = Random(0)
    words = list(toy.vocabulary.words)
    text = "".join(" ".join(random.choices(words, k=n)) + "\n" for n in range(1, 65))
    plain_cpu = {"ATEN_CPU_CAPABILITY": "default", "MKL_CBWR": "COMPATIBLE", "OMP_NUM_THREADS": "1"}
    elsewhere = subprocess.check_output(
        [sys.executable, "-m", "ariel_core", "encode", "--dim", "2"],
        input=text,
        env=os.environ | plain_cpu,
        text=True,
    )
    assert elsewhere == ariel("encode", "--dim", 2, stdin=text).stdout
    assert ariel("decode", stdin=elsewhere).stdout == text


def test_a_rival_goes_through_the_same_commands(ariel):
    model = ("--model", "toy-transformer-16")
    encoded = ariel("encode", *model, stdin="Is it red?").stdout
    assert len(json.loads(encoded)["point"]) == 21 * 16
    assert ariel("decode", *model, stdin=encoded).stdout == "is it red ?\n"
    assert "have 336 coordinates" in ariel("decode", *model, stdin="0.5 0.5").stderr
    assert "trained for dimension 16" in ariel("sample", *model, "--dim", 3).stderr


def test_output_is_utf8_in_any_locale(ariel):
    point = ariel("encode", "--model", "questions", stdin="Ёж".encode()).stdout_bytes
    command = [sys.executable, "-m", "ariel_core", "decode", "--model", "questions"]
    printed = subprocess.check_output(
        command, input=point, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert printed.decode().strip() == "ёж"


def test_json_lines_keep_their_letters(ariel):
    record = ariel("encode", "--model", "questions", stdin="où est 世界 ?").stdout
    assert '"où est 世界 ?"' in record
    assert (
        '"où est 世界 ?"' in ariel("decode", "--model", "questions", "--json", stdin=record).stdout
    )


@pytest.mark.parametrize(
    "saved", ["0,1\n0.125,0.25\n", "0;1\n0,125;0,25", ",0,1\n0,0.125,0.25\n", ",x,y\n7,0.125,0.25"]
)
def test_the_header_and_the_row_numbers_of_pandas_are_passed_over_with_a_note(ariel, saved):
    result = ariel("decode", "--model", "abc", stdin=saved)
    assert result.stdout == ariel("decode", "--model", "abc", stdin="0.125 0.25").stdout
    assert "is taken for a heading" in result.stderr


@pytest.mark.parametrize(
    "rows", ["0,1", "0,1\n1,1", "0 1\n0.5 0.5", "0\n0.5\n1", "0.0,1.0\n0.5,0.5"]
)
def test_a_corner_is_still_a_point(ariel, rows):
    result = ariel("decode", "--model", "abc", stdin=rows)
    assert (len(result.stdout.splitlines()), result.stderr) == (len(rows.splitlines()), "")


def test_on_windows_a_sentence_is_no_pattern_of_file_names(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "is it red x").touch()
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr("sys.argv", ["ariel", "probability", "--starts", "is it red ?"])
    main(standalone_mode=False)
    assert "is it red ?" in capsys.readouterr().out
