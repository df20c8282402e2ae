"""Documents as people have them. Each holds the same sentences, among much that is none."""

import csv
import io
import json
from typing import NamedTuple

import docx
import openpyxl
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

SAID = [
    "The bus was late again.",
    "We met at the café.",
    "Tom & I left early.",
    "So x < 5 and y > 3.",
]
A, B, C, D = SAID
ESCAPED = [A, "We met at the caf&eacute;.", "Tom &amp; I left early.", "So x &lt; 5 and y &gt; 3."]
_, HB, HC, HD = ESCAPED


class Sample(NamedTuple):
    content: str | bytes
    note: str = ""  # a part of what must be said of it; "" if nothing is to be said
    options: tuple[tuple[str, str], ...] = ()
    sentences: list[str] = SAID


PROSE = (("split", "sentences"),)


def saved(office_file):
    office_file.save(content := io.BytesIO())
    return content.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word(*paragraphs, prepare=lambda document: None):
    """A Word file whose paragraphs hold this XML, before any that `prepare` adds."""
    document = docx.Document()
    for i, inner in enumerate(paragraphs):
        document.element.body.insert(i, parse_xml(f"<w:p {nsdecls('w')}>{inner}</w:p>"))
    prepare(document)
    return saved(document)


def _with_a_table(document):
    document.sections[0].header.paragraphs[0].text = "Page one of the notes"
    document.add_heading(A)
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = B
    table.cell(1, 1).add_table(1, 1).cell(0, 0).text = C
    document.add_comment(document.add_paragraph(D, "List Bullet").runs, "Is this true?")


def _with_hidden_styles(document):
    document.styles.add_style("Secret", docx.enum.style.WD_STYLE_TYPE.CHARACTER).font.hidden = True
    document.styles.add_style("Key", docx.enum.style.WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    document.add_paragraph(C).add_run(" The answer is 4.", "Secret")
    document.add_paragraph("The answer is 5.", "Key")
    document.add_paragraph(D)


def workbook(rows, prepare=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    prepare(book.active)
    return saved(book)


def _filtered(sheet):
    sheet.auto_filter.ref = "A1:A7"
    sheet.row_dimensions[2].hidden = sheet.row_dimensions[7].hidden = True


def _with_a_hidden_sheet(sheet):
    other = sheet.parent.create_sheet("Marks", 0)
    other.append(["Ann failed the test."])
    other.sheet_state = "veryHidden"
    sheet.parent.active = 1


def as_csv(rows):
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()


def cues(texts, start="", mark=".", name=""):
    times = "00:00:{0:02}{1}000 --> 00:00:{0:02}{1}900".format
    return start + "".join(
        f"{name.format(i)}{times(i, mark)}\n{text}\n\n" for i, text in enumerate(texts, 1)
    )


def srt(*texts):
    return cues(texts, mark=",", name="{}\n")


def youtube(*lines):
    """Each line comes with the times of its words, is held, and stands above the next."""
    texts = []
    for before, line in zip([" ", *lines], lines, strict=False):
        first, *words = line.split()
        timed = first + "".join(f"<00:00:01.{100 + i}><c> {it}</c>" for i, it in enumerate(words))
        texts += [f"{before}\n{timed}", f"{line}\n "]
    return cues(texts, "WEBVTT\nKind: captions\nLanguage: en\n\n")


def ass(*events, styles="V4+"):
    lines = [f"{kind}: 0,0:00:01.00,0:00:02.00,Default,Ann,0,0,0,,{text}" for kind, text in events]
    return "\n".join([f"[Script Info]\n; By Ann\n\n[{styles} Styles]\n\n[Events]", *lines])


def ebook(start, end):
    book = f"{A} We met\nat the café.\n\n{C} {D}"
    text = f"The Project Gutenberg Etext of Notes\n\nCopy it.\n\n{start}\n\n{book}\n\n{end}\n"
    return Sample(text, "Project Gutenberg's header and licence", PROSE)


def chatgpt(*turns):
    def node(role, content, recipient="all"):
        return {"message": {"author": {"role": role}, "content": content, "recipient": recipient}}

    nodes = {"root": {"message": None}} | {f"n{i}": node(*it) for i, it in enumerate(turns)}
    return {"title": "A late bus", "mapping": nodes, "current_node": "n0"}


def _parts(*parts):
    return {"content_type": "text", "parts": list(parts)}


def _telegram(text, **more):
    entities = [{"type": "plain", "text": "the same again"}]
    common = {"id": 7, "type": "message", "date": "2026-03-01T09:00:00", "from": "Ann Lee"}
    return common | more | {"text": text, "text_entities": entities}


_BOLD = [
    {"type": "bold", "text": "The bus"},
    " was ",
    {"type": "italic", "text": "late"},
    " again.",
]
_MESSAGES = [
    {"id": 1, "type": "service", "actor": "Ann Lee", "action": "create_group", "text": ""},
    _telegram("", photo="(File not included. Change the settings.)", width=90, height=90),
    _telegram(_BOLD),
    _telegram(["We met at the ", {"type": "text_link", "text": "café", "href": "a.b"}, "."]),
    _telegram([{"type": "bold", "text": "Tom & I"}, {"type": "italic", "text": " left early."}]),
    _telegram(D, reply_to_message_id=1),
]
_SURVEY = [
    ["StartDate", "Progress", "ResponseId", "Q1"],
    ["Start Date", "Progress", "Response ID", "Tell us about your day."],
    [json.dumps({"ImportId": it}) for it in ("startDate", "progress", "_recordId", "QID1_TEXT")],
    *([f"2026-03-0{i} 09:00:00", 100, f"R_{i}x", it] for i, it in enumerate(SAID, 1)),
]
_ANSWERS = [[i, it] for i, it in enumerate(SAID, 101)]
_SECRET, _MORE = "Ann failed the test.", "as more of the header"

SAMPLES = {
    "headings.txt": Sample(
        f"\n\nMonday\n \t\nA Bad Start\n\n\n{A}\n{B}\n\f\nTuesday\n\n{C} {D}",
        options=PROSE,
        sentences=["Monday", "A Bad Start", A, B, "Tuesday", C, D],
    ),
    "headings in a cell.csv": Sample(
        f'text\n"Monday\n\n{A} {B}"\n{C} {D}', options=PROSE, sentences=["Monday", *SAID]
    ),
    "headings early and late.txt": Sample(
        f"Monday\n\n{A} {B}\n\n" * 120, options=PROSE, sentences=["Monday", A, B] * 120
    ),
    "lists.md": Sample(
        f"---\ntitle: Notes\ntags: [a, b]\n---\n{A}\n=====\n\n1. We *met* at\n   the `café`.\n"
        f"   - [x] {HC}\n\n     > {D}\n\n***\n\n    indented = 1\n\n~~~py\nfenced = 2\n~~~\n",
        "Left out code and front matter.",
    ),
    "tables.md": Sample(
        f"+++\ntitle = 'Notes'\n+++\n\n| {A} | We met at the [café][1]. |\n|---|:-:|\n| {C} | |\n\n"
        f"![A bus](bus.png)\n\n{D}[^a]\n\n[^a]: See page 4.\n\n[1]: https://example.org\n",
        "footnotes, front matter and pictures",
    ),
    "inline.markdown": Sample(
        "# The bus was <em>late</em> again.\n<!-- Ask Ann. -->\n\n> [!NOTE]\n> We met at the "
        f"[[Places|café]].\n\n<script>go()</script>\n\nTom \\& I left ~~late~~ early.  \n{D}\n",
        "deleted text and scripts",
    ),
    "a rule is no front matter.md": Sample(f"---\n{A}\n\n---\n" + "\n\n".join([B, C, D])),
    "page.html": Sample(
        "<!DOCTYPE html><html><head><title>Notes</title><style>p {color: red}</style></head><body>"
        f"<nav><a href=/>Home</a></nav><main><h1>{A}</h1><div>We met\n at the <b>caf</b>&eacute;."
        f"<div><p>{HC}</div>{HD}</div><script>a = '<p>b'</script></main><footer>© Ann</footer>",
        "navigation, page headers or footers, scripts or styles and the page's title",
    ),
    "breaks.htm": Sample(f"The bus was<br>late&nbsp;a&shy;gain.<br>{HB}<BR/><br>{HC}<hr>{D}"),
    "a page with no name": Sample(
        f"<html><table><tr><td>{A}<td>{HB}</table><p hidden>{_SECRET}<ul><li>{HC}"
        f'<li style="display: none">{_SECRET}</ul><pre>x = 1</pre></body></html>\n<p>{HD}',
        "code and hidden text",
    ),
    "wiki.html": Sample(
        f'<div role="navigation">Home</div><p>{A}<sup class="reference">[1]</sup><p>We met at the '
        f'<a class="reference" href="#a">café</a>.<p>{HC}<p>{HD}',
        "citations and navigation",
    ),
    "windows.html": Sample(
        f'<meta content="text/html; charset=iso-8859-1"><p>{A}<p>“{B}”'.encode("cp1252"),
        sentences=[A, f"“{B}”"],
    ),
    "japanese.html": Sample(
        "<meta charset=shift_jis><ruby>雨<rp>(<rt>あめ<rp>)</ruby>が\n降る。".encode("shift_jis"),
        "ruby text",
        sentences=["雨が降る。"],
    ),
    "runs.docx": Sample(
        word(
            run("The b") + run("us was", "<w:b/>") + "<w:r><w:tab/></w:r>" + run("late again."),
            run("We met at the ")
            + f'<w:hyperlink w:anchor="a">{run("café")}</w:hyperlink>'
            + run("."),
            "",
            "<w:r><w:instrText>PAGE</w:instrText></w:r>" + run(HC) + "<w:r><w:br/></w:r>" + run(HD),
        )
    ),
    "table.docx": Sample(word(prepare=_with_a_table), "comments and page headers or footers"),
    "changes.docx": Sample(
        word(
            run("The bus was ")
            + "<w:del><w:r><w:delText>early</w:delText></w:r></w:del>"
            + f"<w:ins>{run('late')}</w:ins>{run(' again.')}<w:moveFrom>{run(B)}</w:moveFrom>",
            "<w:moveTo>" + run(B, '<w:vanish w:val="0"/>') + "</w:moveTo>",
            run(_SECRET, "<w:vanish/>"),
            prepare=_with_hidden_styles,
        ),
        "deleted text and hidden text",
    ),
    "ebook of 2008.txt": ebook(
        "*** START OF THIS PROJECT GUTENBERG EBOOK NOTES ON A\nLATE BUS ***\n\n\n\n"
        "Produced by Ann Lee and the Online\nDistributed Proofreading Team",
        "End of Project Gutenberg's Notes, by Tom\n\n*** END OF THIS PROJECT GUTENBERG EBOOK ***",
    ),
    "ebook of 2004.txt": ebook(
        "***START OF THE PROJECT GUTENBERG EBOOK NOTES***\n\n\nE-text prepared by Ann Lee",
        " ***END OF THE PROJECT GUTENBERG EBOOK NOTES***\n\nTerms.\n\n*END THE SMALL PRINT!*END*",
    ),
    "ebook of 1995.txt": ebook(
        "***START**THE SMALL PRINT!**FOR PUBLIC DOMAIN ETEXTS**START***\nNo warranty.\n"
        "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*",
        "End of The Project Gutenberg Etext of Notes",
    ),
    "ebook with a copyright.txt": ebook(
        "*** START OF THE COPYRIGHTED PROJECT GUTENBERG EBOOK NOTES ***",
        "Ende dieses Projekt Gutenberg Etextes Notes",
    ),
    "ebook with no-break spaces.txt": ebook(
        "*** START OF THE PROJECT GUTENBERG EBOOK NOTES ***".replace(" ", "\xa0"),
        "*** END OF THE PROJECT GUTENBERG EBOOK NOTES ***".replace(" ", "\xa0"),
    ),
    "two ebooks.txt": ebook(
        "*** START OF THE PROJECT GUTENBERG EBOOK 1 ***",
        "*** END OF THE PROJECT GUTENBERG EBOOK 1 ***\nTerms.\n"
        f"*** START OF THE PROJECT GUTENBERG EBOOK 2 ***\n{A}",
    )._replace(sentences=[*SAID, A]),
    "ebook.html": Sample(
        "<p>Copy it.<div><span>*** START OF THE PROJECT GUTENBERG EBOOK NOTES ***</span></div><p>"
        + "<p>".join(ESCAPED)
        + "<div>*** END OF THE PROJECT GUTENBERG EBOOK NOTES ***</div><p>Terms.",
        "Project Gutenberg's header and licence",
    ),
    "tags.srt": Sample(
        srt('{\\an8}<font color="red">The bus</font>\n<I>was late again.</I>', B, C, f"<b>{D}</b>")
    ),
    "no tags.srt": Sample(
        srt(
            "If a<b and c>d, stop.", "<sighs> {Yes} I <3 C:\\new.", "It is\n42", "7", A, "Room\n12"
        ),
        "Markup or data",
        sentences=[
            "If a<b and c>d, stop.",
            "<sighs> {Yes} I <3 C:\\new.",
            "It is 42",
            "7",
            A,
            "Room 12",
        ],
    ),
    "ruby.vtt": Sample(
        cues(
            [
                f"<v.loud Ann>{A}</v>\n\nNOTE\nAsk Ann.",
                "",
                f"<c.red>{B}</c>",
                HC,
                "So <ruby>x<rt>ex</rt></ruby> &lt; 5 and <lang en>y</lang> &gt; 3.",
            ],
            "WEBVTT - Notes\n\nSTYLE\n::cue { color: red }\n\n",
            name="part {}\n",
        ),
        "cues in which nothing is said (1)",
    ),
    "styles.ass": Sample(
        ass(
            ("Dialogue", r"{\i1}The bus{\i0} was\Nlate\hagain."),
            ("Comment", _SECRET),
            ("Dialogue", r"{\pos(1,2)\p1}m 0 0 l 9 9{\p0}"),
            ("Dialogue", r"{\k20}We {\k30}met at the café.{Ask Ann}"),
            ("Dialogue", r"{\p1}m 0 0 l 9 9{\p0}Tom & I\nleft early."),
            ("Dialogue", D),
        ),
        "cues in which nothing is said (2)",
    ),
    "old.ssa": Sample(ass(*(("Dialogue", it) for it in SAID), styles="V4")),
    "rolling.vtt": Sample(youtube(A, B, HC, HD), "repeats of the line before (7)"),
    "rolling, said twice.vtt": Sample(
        youtube("Go on now.", "Go on now.", "No.", "No.", A),
        "repeats",
        sentences=["Go on now.", "Go on now.", "No.", "No.", A],
    ),
    "rolling prose.vtt": Sample(
        youtube("The bus was", "late again. We met", "at the café.", HC, HD), "repeats", PROSE
    ),
    "three rolling lines.srt": Sample(
        srt(A, f"{A}\n{B}", f"{A}\n{B}\n{C}", f"{B}\n{C}\n{D}"), "repeats"
    ),
    "rolling, with pauses.vtt": Sample(
        youtube(A, B) + cues([" \nWell<00:00:09.100><c> now.</c>", " \n "] * 4),
        "repeats",
        sentences=[A, B, *["Well now."] * 4],
    ),
    "said twice.srt": Sample(srt(A, A, A, B), sentences=[A, A, A, B]),
    "cards.txt": Sample(
        "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:4\n"
        f'a1\tMy deck\t"The <span class=""x"">bus</span> was&nbsp;late again."\ta b\n'
        f'"#2"\tMy deck\t<div>{HB}</div><div>{HC}<br></div>[sound:a.mp3]\ta b\n'
        "c3\tMy deck\tSo x &lt; {{c1::5::a number}} and y &gt; {{c2::3}}.\t\n",
        "the deck column, the guid column and the tags column",
    ),
    "plain cards.txt": Sample(
        f"#separator:tab\n#html:false\n{A}\t1\n{D}\t2\nWrite <b> for bold.\t3\n",
        "Markup or data",
        sentences=[A, D, "Write <b> for bold."],
    ),
    "two sides.csv": Sample(
        "\n# From Ann\n#separator:Semicolon\n#html:true\n#columns:Front;Back\n"
        + "".join(f'Wie war es?;"<i>{it}</i>"\n' for it in ESCAPED),
        options=(("column", "Back"), ("label", "none")),
    ),
    "telegram.json": Sample(
        json.dumps({"name": "Notes", "type": "private_group", "messages": _MESSAGES}, indent=1),
        options=(("label", "from"),),
    ),
    "plain parts.json": Sample(json.dumps([{"text": list(it.partition(" "))} for it in SAID])),
    "all of telegram.json": Sample(
        json.dumps({"about": "Your data.", "chats": {"list": [{"messages": _MESSAGES}]}}),
        options=(("label", "none"),),
    ),
    "chatgpt.json": Sample(
        json.dumps(
            [
                chatgpt(("system", _parts("Be kind.")), ("user", _parts({"width": 9}, A))),
                chatgpt(
                    ("assistant", _parts("search for buses"), "web"),
                    ("tool", _parts("Three results were found.")),
                    ("assistant", {"content_type": "thoughts", "thoughts": []}),
                    ("assistant", _parts("We met ", "at the café.")),
                    ("user", _parts(C)),
                    ("assistant", _parts(D)),
                ),
            ]
        ),
        "the system's turns",
    ),
    "blocks.jsonl": Sample(
        "\n".join(
            json.dumps({"role": "user", "content": [{"type": "text", "text": t} for t in texts]})
            for texts in (["The bus ", "was late again."], [B, C])
        ),
        sentences=[A, f"{B} {C}"],
    ),
    "records with a type.json": Sample(
        json.dumps([{"questions": [{"type": "fact", "text": it} for it in SAID]}])
    ),
    "three headers.csv": Sample(as_csv(_SURVEY), f"Skipped 2 {_MORE}, the first in line 2."),
    "two headers.csv": Sample(as_csv(_SURVEY[:2] + _SURVEY[3:]), f"Skipped 1 {_MORE}"),
    "three headers.xlsx": Sample(workbook(_SURVEY), f"Skipped 2 {_MORE}", (("column", "Q1"),)),
    "two headers.xlsx": Sample(workbook(_SURVEY[:2] + _SURVEY[3:]), f"Skipped 1 {_MORE}"),
    "an old survey.csv": Sample(
        as_csv([["V1", "Q1"], ["ResponseID", "Your day"], *_ANSWERS]), _MORE
    ),
    "surveymonkey.csv": Sample(
        as_csv([["Respondent ID", "How was it?"], ["", "Open-Ended Response"], *_ANSWERS]), _MORE
    ),
    "a survey without numbers.csv": Sample(
        as_csv(row[2:] for row in _SURVEY[:2] + _SURVEY[3:]), _MORE, (("label", "none"),)
    ),
    "a survey without codes.csv": Sample(
        as_csv([["case", "feedback"], ["Interview number", "How was it?"], *_ANSWERS]), _MORE
    ),
    "a first answer with a gap.csv": Sample(
        as_csv([["age", "text"], ["n/a", A], *_ANSWERS[1:]]), options=(("label", "none"),)
    ),
    "filtered.xlsx": Sample(
        workbook([[it] for it in ("text", _SECRET, *SAID, _SECRET)], _filtered), "2 hidden rows"
    ),
    "grouped.xlsx": Sample(
        workbook(
            [[it] for it in ("text", A, *[_SECRET] * 3, B, C, D)],
            lambda sheet: sheet.row_dimensions.group(3, 5, hidden=True),
        ),
        "3 hidden rows",
    ),
    "hidden columns.xlsx": Sample(
        workbook(
            [["text", "label", "note", "comment"], *([_SECRET, "x", _SECRET, it] for it in SAID)],
            lambda sheet: sheet.column_dimensions.group("A", "C", hidden=True),
        ),
        "3 hidden columns",
    ),
    "hidden sheet.xlsx": Sample(
        workbook([[it] for it in SAID], _with_a_hidden_sheet), "Left out 1 hidden sheet."
    ),
}
