import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The wheel, unpacked as pip would."""
    tmp_path = tmp_path_factory.mktemp("wheel")
    builder = WheelBuilder(str(Path(__file__).parents[1]))
    (wheel,) = builder.build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    return tmp_path / "site"


def test_the_wheel_has_one_package_and_works_from_anywhere(site, tmp_path):
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["ariel_core"]
    assert (site / "ariel_core/app/.streamlit/config.toml").exists()
    assert not (site / "ariel_core/viewer/web").exists()
    script = """
import sys
from streamlit.testing.v1 import AppTest
from ariel_core.bundled import APP
page = AppTest.from_file(str(APP / "main.py"), default_timeout=120).run()
slow = {"torch", "pandas"} & set(sys.modules)
print(APP, len(page.exception), len(page.get("bidi_component")), slow)
"""
    printed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}
    )
    assert printed.decode().strip() == f"{site / 'ariel_core/app'} 0 1 set()"


def test_the_wheel_has_all_that_a_widget_and_a_saved_page_need(site, tmp_path):
    script = """
import ariel_core
view = ariel_core.load("abc", dim=2).map(around="BC")
view.save("map.html")
print(ariel_core.__file__, "_esm" in view.get_state())
"""
    printed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}
    )
    assert printed.decode().strip() == f"{site / 'ariel_core/__init__.py'} True"
    assert (tmp_path / "map.html").stat().st_size > (
        site / "ariel_core/viewer/viewer.js"
    ).stat().st_size


@pytest.mark.slow
def test_a_users_script_is_typed_to_the_last_expression(site, tmp_path):
    """The script's wrong calls are marked, and mypy also fails if it finds one of those right."""
    shutil.copy(Path(__file__).with_name("users_script.py"), tmp_path)
    # These would take many seconds to check, and none of their types is in the public interface.
    skipped = "torch.*,transformers.*,gymnasium.wrappers.*,IPython.*,rich.*"
    (tmp_path / "mypy.ini").write_text(f"[mypy]\n[mypy-{skipped}]\nfollow_imports = skip\n")
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "--disallow-any-expr", "users_script.py"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert checked.stdout.strip() == "Success: no issues found in 1 source file"
