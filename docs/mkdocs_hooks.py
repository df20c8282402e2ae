"""Fit the pages and docstrings, which are written to be read in the repository, to the site."""

import re
from pathlib import Path

import griffe
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).resolve().parents[1]
LINK = re.compile(r"\[([^\[\]]*)\]\(([^)#:]+)(#[^)]*)?\)")  # its text, its file, and any anchor
DOCTEST = re.compile(r"^( *)>>> .*(\n.+)*", re.MULTILINE)


def on_files(files: Files, config: MkDocsConfig) -> None:
    """Add the pages and pictures that lie outside `docs`."""
    for path in [*ROOT.glob("*.md"), *ROOT.glob("assets/*"), ROOT / "app/icon.svg"]:
        files.append(File.generated(config, path.name, abs_src_path=str(path)))


def on_page_markdown(markdown: str, page: Page, files: Files, **_: object) -> str:
    """Point each link at the site's copy of its file. A link to source code becomes plain text."""
    copies = {Path(file.abs_src_path).resolve(): file.src_uri for file in files}

    def relink(link: re.Match[str]) -> str:
        text, name, anchor = link.groups("")
        target = (Path(page.file.abs_src_path).parent / name).resolve()
        if target in copies:
            return f"[{text}]({copies[target]}{anchor})"
        return text if target.exists() else link[0]  # MkDocs reports a dead link

    return LINK.sub(relink, markdown)


def on_page_content(html: str, **_: object) -> str:
    """Drop the backslash that GitHub needs before a bar in a table's code."""
    return re.sub("<td>.*</td>", lambda cell: cell[0].replace("\\|", "|"), html)


class FenceDoctests(griffe.Extension):
    """Show a docstring's example as code. Markdown would take `>>>` for a quotation."""

    def on_instance(self, *, obj: griffe.Object, **_: object) -> None:
        if obj.docstring:
            obj.docstring.value = DOCTEST.sub(r"\1```pycon\n\g<0>\n\1```", obj.docstring.value)
