import shutil

import pytest

from ariel_core.bundled import PRETRAINED


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        ("abc", "toy", "is taken"),
        ("toy-ae-16", "mine", "no language model"),
        (None, "mine", "damaged"),
    ],
)
def test_a_bad_model_is_refused_before_the_server_starts(ariel, tmp_path, source, name, message):
    folder = tmp_path / name
    shutil.copytree(PRETRAINED / source, folder) if source else folder.mkdir()
    assert message in ariel("app", "--model", folder).stderr
