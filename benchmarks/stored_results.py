"""Remake what the app stores in `results`, apart from the reports of `ariel eval`.

python benchmarks/stored_results.py atlases toy
python benchmarks/stored_results.py atlases questions FILE...     with the files of VQA's questions
python benchmarks/stored_results.py curves toy                    or questions
python benchmarks/stored_results.py noise toy                     or questions; after the atlases
python benchmarks/stored_results.py planes toy                    or questions
"""

import gzip
import json
from typing import BinaryIO

import click

import ariel_core
from ariel_core.bundled import PRETRAINED, RESULTS
from ariel_core.cli.reading import sentences
from ariel_core.comparison import remaking, shipped
from ariel_core.evaluation.data import data_for
from ariel_core.files import write_atomically
from ariel_core.models.folder import read_card
from ariel_core.progress import progress_bar

POINTS = {"toy": (10, 100, 300), "questions": (10, 100)}


def write_plane(name: str) -> None:
    spaces, sentences = remaking.open_model_set(*shipped.MODEL_SETS[name]), shipped.PLANES[name]
    found = ariel_core.plane(spaces, sentences, resolution=shipped.PLANE_SIDE)
    content = json.dumps(found.panels, separators=(",", ":")).encode()
    write_atomically(shipped.plane_path(name), gzip.compress(content, mtime=0))


@click.command()
@click.argument("what", type=click.Choice(["atlases", "curves", "noise", "planes"]))
@click.argument("language", type=click.Choice(list(POINTS)))
@click.argument("files", type=click.File("rb"), nargs=-1)
def main(what: str, language: str, files: tuple[BinaryIO, ...]) -> None:
    if what == "curves":
        with progress_bar() as bar:
            curves = [remaking.curve(language, shipped.LINES, n, bar) for n in POINTS[language]]
        shipped.write_curves(curves, RESULTS / f"diversity-{language}.jsonl")
        return
    dims = shipped.widths(language)
    if what == "noise":
        for dim in dims:
            remaking.write_noise_curves(language, dim, RESULTS)
        return
    if what == "planes":
        for dim in dims:
            write_plane(f"{language}-{dim}")
        return
    data = data_for(read_card(PRETRAINED / language), sentences(files))
    if data is None:
        raise click.UsageError("Give the files that the model was trained on.")
    for dim in dims:
        remaking.write_atlases(language, dim, data, RESULTS)


if __name__ == "__main__":
    main()
