"""`ariel app`."""

import os
import subprocess
import sys

import click

from ariel_core.bundled import APP


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("streamlit_options", nargs=-1, type=click.UNPROCESSED)
def app(streamlit_options: tuple[str, ...]) -> None:
    """Open the explorer. Options such as --server.port 8080 are passed on to Streamlit."""
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(APP / "main.py")]
    command += streamlit_options
    if os.name == "posix":
        os.execv(sys.executable, command)  # so that a signal reaches the server itself
    sys.exit(subprocess.call(command))
