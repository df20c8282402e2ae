"""`ariel compare --class`."""

from pathlib import Path


def test_the_report_colours_the_classes_that_are_named(ariel, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("some.tsv").write_text("text\tlabel\nA\tone\nB\tone\nAB\ttwo\nAC\ttwo\nABC\tthree\n")
    command = ["compare", "some.tsv", "--model", "abc", "--out", "report.html", "--class"]
    assert "No class is called 'tow'" in ariel(*command, "tow").stderr
    ariel(*command, "two")
    report = Path("report.html").read_text("utf-8")
    assert '"name":"two"' in report
    assert '"name":"(2 other classes)"' in report
    assert '"name":"one"' not in report
