from ariel_core.evaluation.intervals import Estimate, leaders
from widgets.download import to_csv


def test_a_cell_is_never_a_formula():
    content = to_csv(["text", "n"], [["=1+1", -2], [" @a", 1], ["é, b", None]])
    assert content.decode("utf-8-sig") == "text,n\r\n'=1+1,-2\r\n' @a,1\r\n\"é, b\",\r\n"


def test_the_lead_is_shared_where_intervals_overlap():
    estimates = {"a": Estimate(1, 1, 2), "b": Estimate(5, 4, 6), "c": Estimate(6, 5, 7)}
    assert leaders(estimates) == ["b", "c"]
