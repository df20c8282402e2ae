from types import SimpleNamespace

from compare.summary import leaders
from widgets.download import to_csv


def test_a_cell_is_never_a_formula():
    content = to_csv(["text", "n"], [["=1+1", -2], [" @a", 1], ["é, b", None]])
    assert content.decode("utf-8-sig") == "text,n\r\n'=1+1,-2\r\n' @a,1\r\n\"é, b\",\r\n"


def test_the_lead_is_shared_where_intervals_overlap():
    ends = {"a": [1, 2], "b": [4, 6], "c": [5, 7]}
    entries = [
        SimpleNamespace(name=n, report={"V": 1, "intervals": {"V": e}}) for n, e in ends.items()
    ]
    assert leaders(entries, "V") == ["b", "c"]
