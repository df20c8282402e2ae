"""Markdown, HTML and Word as their paragraphs. Each becomes a tree, and one walk reads them all."""

import io
import re
from collections.abc import Callable
from typing import Any

from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.corpus import names
from ariel_core.corpus.formats.packed import check_xml, reading
from ariel_core.corpus.formats.plain import read_book
from ariel_core.corpus.prose import unwrapped
from ariel_core.corpus.table import Table

_PARAGRAPH, _LINE = "\u2029", "\u2028"  # Unicode's separators
_SIGNS = {"br": _LINE, "cr": _LINE, "tab": " ", "noBreakHyphen": "-"}  # the last three are Word's
_BLOCKS = re.compile(
    "p|div|h[1-6r]|li|[uod]l|d[dt]|t[rdh]|table|(fig)?caption|figure|blockquote|pre|address|center"
    "|section|article|aside|main|nav|header|footer|details|summary|form|fieldset|legend|dialog"
)
_LEFT_OUT = {  # the names of elements in HTML and in Word, of roles, and after a dot of classes
    "code": "pre",
    "scripts or styles": "script noscript style template",
    "navigation": "nav navigation banner button select textarea .headerlink .mw-editsection",
    "the page's title": "title",
    "page headers or footers": "footer contentinfo headerReference footerReference .pagenum",
    "footnotes": "footnoteReference endnoteReference .footnote-reference .footnote-definition",
    "citations": "sup.reference",
    "comments": "commentReference",
    "deleted text": "del s moveFrom",
    "ruby text": "rt rp",
    "pictures or text boxes": "img svg canvas iframe object video audio drawing pict",
    "formulas": "math oMath",
}
_KINDS = {name: kind for kind, listed in _LEFT_OUT.items() for name in listed.split()}
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n(#.*\n)*[\w-]+ *[:=](.*\n)+?(\1|\.\.\.) *$", re.M)
_VANISH = "w:rPr/w:vanish[not(@w:val='0' or @w:val='false')]"  # how Word marks hidden text


def read_markdown(text: str) -> Table:
    from pyromark import Options, html

    front_matter = _FRONT_MATTER.match(text)
    syntax = Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES | Options.ENABLE_STRIKETHROUGH
    syntax |= Options.ENABLE_TASKLISTS | Options.ENABLE_GFM | Options.ENABLE_WIKILINKS
    page = html(text[front_matter.end() :] if front_matter else text, options=syntax)
    left_out = {"front matter"} if front_matter else set()
    return read_book("\n\n".join(in_html(page.encode(), left_out)), "Markdown", left_out)


def read_html(page: bytes, charset: str = "utf-8") -> Table:
    left_out = set[str]()
    return read_book("\n\n".join(in_html(page, left_out, charset)), "HTML", left_out)


def read_word(content: bytes) -> Table:
    import docx

    with reading("Word"):
        check_xml(content)
        document, left_out = docx.Document(io.BytesIO(content)), set[str]()
        styles = set(document.styles.element.xpath(f"w:style[{_VANISH}]/@w:styleId"))
        hidden = set(document.element.xpath(f"descendant::w:r[{_VANISH}]"))
        paragraphs = _paragraphs(
            document.element, lambda it: it in hidden or getattr(it, "style", 0) in styles, left_out
        )
    return read_book("\n\n".join(paragraphs), "Word", left_out)


def in_html(page: bytes, left_out: set[str], charset: str = "utf-8") -> list[str]:
    """Return the paragraphs of a page or of a part of one, and add to `left_out` what is none."""
    from lxml import etree

    with reading("HTML or Markdown"):
        charset = re.sub("(?i)^(iso-?8859-1|latin1|us-ascii)$", "cp1252", charset)  # as browsers do
        parser = etree.HTMLParser(encoding=charset, huge_tree=True, remove_comments=True)
        # The first tag gives even an empty page a root, and without the last two it has only one.
        root = etree.fromstring(b"<p>" + re.sub(rb"(?i)</(body|html)>", b"", page), parser)
        if faults := parser.error_log.filter_from_fatals():  # such as tags over 2,048 deep
            raise ValueError(faults[0].message.partition(",")[0])
        if b"<!ENTITY" in page[:2000]:
            raise ValueError("it declares entities")
    return _paragraphs(root, _is_hidden, left_out)


def _is_hidden(element: Any) -> bool:
    style = element.get("style", "").replace(" ", "").lower()
    return "hidden" in element.attrib or "display:none" in style or "visibility:hidden" in style


def _paragraphs(root: Any, is_hidden: Callable[[Any], bool], left_out: set[str]) -> list[str]:
    """Return the text of each block. Word's elements have a namespace, and only `t` holds text."""
    from lxml import etree

    pieces, walk = [], etree.iterwalk(root, ("start", "end"))
    for event, element in walk:
        allow_interrupt()
        namespace, _, tag = element.tag.rpartition("}")
        classes = (f"{on}.{it}" for it in element.get("class", "").split() for on in ("", tag))
        known = {tag, element.get("role"), *classes} & _KINDS.keys()
        if _BLOCKS.fullmatch(tag):
            pieces.append(_PARAGRAPH)
        if event == "end":
            pieces.append("" if namespace else element.tail or "")
        elif known or is_hidden(element):
            left_out.add(_KINDS[min(known)] if known else "hidden text")
            walk.skip_subtree()
        elif tag in _SIGNS or tag == "t" or not namespace:
            pieces.append(_SIGNS.get(tag) or element.text or "")
    blocks = "".join(pieces).replace("\xad", "").split(_PARAGRAPH)  # no soft hyphens
    return [paragraph for block in blocks for paragraph in _at_line_breaks(block)]


def _at_line_breaks(block: str) -> list[str]:
    """Split a block at its line breaks, except where a sentence goes on in lower case."""
    paragraphs = list[list[str]]()
    for line in filter(None, map(str.strip, block.split(_LINE))):
        if not (paragraphs and line[0].islower()) or names.ends_a_sentence(paragraphs[-1][-1]):
            paragraphs.append([])
        paragraphs[-1] += map(str.strip, line.split("\n"))
    return [" ".join(unwrapped("\n".join(lines)).split()) for lines in paragraphs]
