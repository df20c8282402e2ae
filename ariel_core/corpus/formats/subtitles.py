"""SubRip, WebVTT and SubStation, by pysubs2. A row is what one cue adds to what was said."""

import html
import re
from itertools import pairwise

from ariel_core.corpus.formats.packed import reading
from ariel_core.corpus.formats.plain import table_of_lines
from ariel_core.corpus.prose import unwrapped
from ariel_core.corpus.table import Table

_TIME = re.compile(r"<\d[\d:]+\.\d+>")  # of a word, so its line is being said and is no repeat
_TIMED = "\0"  # takes its place
_TAGS = re.compile(
    r"<r[tp]\b[^<>]*>[^<]*|</?([ibus]|ruby|r[tp]|em|strong|c(\.[^ <>]+)?)>"
    r"|</?(font|span|v|lang)([ .][^<>]*)?>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_OVERRIDES = re.compile(r"\{(?=[^{}]*\\p[1-9])[^{}]*\}[^{]*|\{[^{}]*\}")  # the first is a drawing


def read(text: str, format: str) -> Table:
    import pysubs2

    with reading("subtitle"):
        if format == "ass":
            events = pysubs2.SSAFile.from_string(text, "ass" if "[v4+" in text.lower() else "ssa")
            cues = [[] if it.is_comment else _without_overrides(it.text) for it in events]
        else:
            events = pysubs2.SSAFile.from_string(_numbered(text), format, keep_html_tags=True)
            cues = [_without_tags(it.text) for it in events]
            if len(cues) != len(re.findall(r"^[\d:,. ]+-->", text, re.MULTILINE)):
                raise ValueError("not every cue has proper times")
    cues = [[line.strip() for line in cue if line.strip()] for cue in cues]
    repeats = [_repeated(before, cue) for before, cue in pairwise([[], *cues])]
    # Captions roll if a repeat stands above a new line, and words are timed or most cues repeat.
    is_rolling = any(0 < count < len(cue) for cue, count in zip(cues, repeats, strict=True))
    is_rolling &= bool(_TIME.search(text)) or sum(map(bool, repeats)) > len(cues) / 2
    new = [cue[count:] if is_rolling else cue for cue, count in zip(cues, repeats, strict=True)]
    said = (unwrapped("\n".join(lines).replace(_TIMED, "")) for lines in new)
    table = table_of_lines(said, "subtitles", "Cue")
    if is_rolling:
        table.left_out.add(f"the captions' repeats of the line before ({sum(repeats):,})")
    if silent := cues.count([]):
        table.left_out.add(f"cues in which nothing is said ({silent:,})")
    return table


def _numbered(text: str) -> str:
    """Rewrite cues as pysubs2 needs them: after a number, with no notes or other times between."""
    text = re.sub(r"\n\n+", "\n\n", "\n".join(map(str.strip, text.split("\n"))))
    if text.lstrip().startswith("WEBVTT"):
        text = re.sub(r"\n\n(NOTE|STYLE|REGION)\b.*(\n.+)*", "", text)
    return re.sub(r"\n\n(.+\n)?(?=.*-->)|\Z", "\n\n0\n", _TIME.sub(_TIMED, text))


def _without_tags(cue: str) -> list[str]:
    """Return the lines of a cue of SubRip or WebVTT."""
    lines = re.split(r"\\N|(?i:<br ?/?>)", cue)
    return [html.unescape(_TAGS.sub("", line)).replace("\xa0", " ") for line in lines]


def _without_overrides(cue: str) -> list[str]:
    """Return the lines of a cue of SubStation."""
    return re.split(r"\\[Nn]", _OVERRIDES.sub("", cue).replace(r"\h", " "))


def _repeated(before: list[str], cue: list[str]) -> int:
    """Count the lines at the start of a cue that ended the cue before. Of several, one is new."""
    before = [line.replace(_TIMED, "").strip() for line in before]
    counts = range(1, min(max(len(cue), 2), 4))
    return max((n for n in counts if cue and cue[:n] == before[-n:]), default=0)
