"""A comparison as one HTML file that needs no network."""

from collections.abc import Iterator
from html import escape

from ariel_core.analysis.intervals import Estimate, in_figures
from ariel_core.comparison.result import MEANINGS, Comparison

_MOST_REFUSED = 200
_STYLE = """
body { max-width: 88rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.4 system-ui, sans-serif }
table { border-collapse: collapse }
th, td { padding: 0.3rem 0.7rem; border-bottom: 1px solid #ddd; text-align: left }
small { color: #556; font-weight: normal }
"""


def html_report(comparison: Comparison) -> str:
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">',
            f"<title>Latent spaces compared</title><style>{_STYLE}</style>",
            f"<h1>Latent spaces compared on {comparison.total:,} sentences</h1>",
            *(f"<p>{escape(note)}</p>" for note in comparison.notes),
            html_table(comparison),
            *_pictures(comparison),
            *_refused(comparison),
        ]
    )


def html_table(comparison: Comparison) -> str:
    """A column for each space. The small figures are 95% intervals."""
    names = list(comparison.atlases)
    rows = ["<th></th>" + "".join(f"<th>{escape(name)}</th>" for name in names)]
    for figure in comparison.measured:
        chance = f"; chance is {comparison.chance:.1f}" if figure == "label_accuracy" else ""
        title = f"{figure.replace('_', ' ')} <small>{MEANINGS[figure]}{chance}</small>"
        cells = (_cell(comparison.figures[name].get(figure)) for name in names)
        rows.append(f"<th>{title}</th>{''.join(cells)}")
    table = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table>{table}</table><p><small>The small figures are 95% intervals.</small></p>"


def _cell(estimate: Estimate | None) -> str:
    if estimate is None:
        return "<td>–</td>"
    value, low, high = map(in_figures, estimate)
    return f"<td><b>{value}</b> <small>{low} to {high}</small></td>"


def _pictures(comparison: Comparison) -> Iterator[str]:
    figures = [comparison.figure(colour=c) for c in comparison.colourings(is_random=False)[:2]]
    if any(atlas.random_sentences for atlas in comparison.atlases.values()):
        figures.append(comparison.figure(random=True))
    config = {"displaylogo": False, "modeBarButtons": [["toImage", "zoom2d", "resetScale2d"]]}
    for i, figure in enumerate(figures):
        yield figure.to_html(config, full_html=False, include_plotlyjs=i == 0, div_id=f"figure-{i}")


def _refused(comparison: Comparison) -> Iterator[str]:
    refused = list(comparison.refused.items())
    if refused:
        first = f": the first {_MOST_REFUSED}" * (len(refused) > _MOST_REFUSED)
        yield f"<h2>Sentences that were left out{first}</h2><ol>"
        for text, names in refused[:_MOST_REFUSED]:
            by = escape(", ".join(names))
            yield f"<li><bdi>{escape(text[:300])}</bdi> <small>refused by {by}</small></li>"
        yield "</ol>"
