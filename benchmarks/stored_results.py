"""Remake what the app stores in `app/results`, apart from the reports of `ariel eval`.

python benchmarks/stored_results.py toy                   the atlases of the toy models
python benchmarks/stored_results.py questions FILE...     those of the models of VQA's questions
python benchmarks/stored_results.py diversity             the interpolation curves
"""

from typing import BinaryIO

import click

from ariel_core.analysis.data import data_for
from ariel_core.analysis.studies import diversity_rows, write_atlases
from ariel_core.bundled import APP, PRETRAINED
from ariel_core.files import write_json
from ariel_core.language.corpus.reader import read_sentences
from ariel_core.models.folder import read_card
from ariel_core.progress import progress_bar

RESULTS = APP / "results"


@click.command()
@click.argument("what", type=click.Choice(["toy", "questions", "diversity"]))
@click.argument("files", type=click.File("rb"), nargs=-1)
def main(what: str, files: tuple[BinaryIO, ...]) -> None:
    if what == "diversity":
        with progress_bar() as progress:
            rows = [row for n in (10, 100, 300) for row in diversity_rows(30, n, progress)]
        write_json(RESULTS / "diversity.json", rows)
        return
    data = data_for(read_card(PRETRAINED / what), read_sentences(files))
    if data is None:
        raise click.UsageError("Give the files that the model was trained on.")
    for dim in (16, 512) if what == "toy" else (16,):
        rivals = [f"{what}-{kind}-{dim}" for kind in ("ae", "vae", "transformer")]
        outs = [RESULTS / f"{name}.atlas" for name in (f"{what}-{dim}", *rivals)]
        write_atlases([what, *rivals], dim, data, outs)


if __name__ == "__main__":
    main()
