"""`docs/nginx.conf`, in real nginx and as a user other than root."""

import os
import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

NOBODY = 65534


def test_a_long_link_passes_through(serve, address, open_map):
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if nginx is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed.")
    settings = (Path(__file__).parents[2] / "docs/nginx.conf").read_text("utf-8")
    for replica in (":8501", ":8502"):
        settings = settings.replace(replica, f":{urlsplit(address).port}")
    with tempfile.TemporaryDirectory() as folder:  # pytest's own are closed to other users
        os.chmod(folder, 0o777)

        def command(port):
            Path(folder, "nginx.conf").write_text(settings.replace(":8080", f":{port}"))
            return [nginx, "-e", "stderr", "-p", folder, "-c", f"{folder}/nginx.conf"]

        proxy = serve(command, user=NOBODY if os.geteuid() == 0 else None)
        pins = "".join(f"&pin=0.{n + 10}{'7' * 1000}_0.5" for n in range(25))
        visit = open_map(f"{proxy}/?model=abc&sentence=BC{pins}")
        expect(visit.sentence).to_have_text("BC")
        assert len(visit.link["pin"]) == 25
