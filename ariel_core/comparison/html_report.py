"""A comparison as one HTML file that needs no network."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import Any

from ariel_core.evaluation.intervals import Estimate, format_number

MetricRow = tuple[
    str, str, Sequence[Estimate | None]
]  # a metric, its meaning, and each space's figure
_MOST_REFUSED = 200
_HEAD = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<style>
body { max-width: 88rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.4 system-ui, sans-serif }
table { border-collapse: collapse }
th, td { padding: 0.3rem 0.7rem; border-bottom: 1px solid #ddd; text-align: left }
body > svg { max-width: 100%; height: auto }
small { color: #556; font-weight: normal }
</style>"""


def head(title: str) -> str:
    """Return all that comes before the content of a report."""
    return f"{_HEAD}<title>{escape(title)}</title>"


def page(
    total: int,
    notes: Iterable[str],
    table: str,
    figures: Iterable[Any],
    refused: Mapping[str, Sequence[str]],
) -> str:
    """Return the whole file, from the HTML of its `table` and from Plotly's `figures`."""
    config = {"displaylogo": False, "modeBarButtons": [["toImage", "zoom2d", "resetScale2d"]]}
    title = "Latent spaces compared"
    parts = [head(title), f"<h1>{title} on {total:,} sentences</h1>"]
    parts += [*(f"<p>{escape(note)}</p>" for note in notes), table]
    for i, figure in enumerate(figures):
        options = {"include_plotlyjs": i == 0, "div_id": f"figure-{i}"}
        parts.append(figure.to_html(config, full_html=False, **options))
    return "\n".join([*parts, *_refused(list(refused.items()))])


def table(
    names: Collection[str],
    metrics: Iterable[MetricRow],
    published: Mapping[str, Mapping[str, float]] | None = None,
) -> str:
    """Return an HTML table with a column for each name. `published` is by name, then by metric."""
    rows = ["<th></th>" + "".join(f"<th>{escape(name)}</th>" for name in names)]
    for metric, meaning, estimates in metrics:
        theirs = [(published or {}).get(name, {}).get(metric) for name in names]
        title = f"{metric.replace('_', ' ')} <small>{meaning}</small>"
        rows.append(f"<th>{title}</th>{''.join(map(_cell, estimates, theirs))}")
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    key = "<p><small>The ranges are 95% intervals.</small></p>"
    return f'<table class="metrics">{body}</table>{key}'


def _cell(estimate: Estimate | None, published: float | None) -> str:
    ours = (
        "<b>{}</b> <small>{} to {}</small>".format(*map(format_number, estimate))
        if estimate
        else "–"
    )
    theirs = "" if published is None else f"<br><small>published {published}</small>"
    return f"<td>{ours}{theirs}</td>"


def _refused(refused: Sequence[tuple[str, Sequence[str]]]) -> Iterator[str]:
    if refused:
        first = f": the first {_MOST_REFUSED}" if len(refused) > _MOST_REFUSED else ""
        yield f"<h2>Sentences that were left out{first}</h2><ol>"
        for text, names in refused[:_MOST_REFUSED]:
            by = escape(", ".join(names))
            yield f"<li><bdi>{escape(text[:300])}</bdi> <small>refused by {by}</small></li>"
        yield "</ol>"
