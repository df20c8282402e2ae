import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder


def test_the_wheel_has_one_package_and_works_from_anywhere(tmp_path):
    builder = WheelBuilder(str(Path(__file__).parents[1]))
    (wheel,) = builder.build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    zipfile.ZipFile(wheel).extractall(site)
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["ariel_core"]
    assert (site / "ariel_core/app/.streamlit/config.toml").exists()
    assert not (site / "ariel_core/viewer/web").exists()
    script = """
from streamlit.testing.v1 import AppTest
from ariel_core.bundled import APP
page = AppTest.from_file(str(APP / "main.py"), default_timeout=120).run()
print(APP, len(page.exception), len(page.get("bidi_component")))
"""
    printed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}
    )
    assert printed.decode().strip() == f"{site / 'ariel_core/app'} 0 1"
