"""Choosing the text and the labels of a table, whatever file it came from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat, zip_longest
from statistics import multimode

from ariel_core.corpus import header, names
from ariel_core.corpus.options import AS_LINES, EVERY_COLUMN, Options, ask
from ariel_core.corpus.table import HEAD, Merged, Passage, Table, TableRow, as_text, columns_of
from ariel_core.corpus.text import counted
from ariel_core.errors import Advice, ArielError, Option, quoted
from ariel_core.text.lines import not_utf8

Cells = Sequence[str]
_TOTAL = re.compile(r"\s*((grand |sub)?totals?|sum):?\s*", re.IGNORECASE)


def passages(table: Table, options: Options) -> Iterator[Passage]:
    """Yield each text with its label. The first rows decide the columns, which `table` is told."""
    rest = iter(table.rows)
    if not (head := list(islice((row for row in rest if row.filled), HEAD))):
        return
    keys = max((row.keys for row in head), key=len)
    top, head = (list(keys), head) if keys else header.find(table, head, options)
    width = len(top) or max(multimode(len(row.cells) for row in head))
    found = columns_of([_under(keys, row) for row in head])
    titles, columns = _columns(top, found[:width] if table.is_delimited else found)
    chosen = options.column
    is_key = names.matching(table.found_under, chosen or "") and not names.matching(titles, chosen)
    chosen = None if is_key or table.is_plain else chosen  # it has been used, or names nothing
    text = _text_column(table, titles, columns, chosen)
    label = _label_column(table, titles, columns, text, options.label)
    table.label = None if label is None else titles[label]
    if not table.is_plain:
        table.columns, table.column = titles, titles[text]
    may_have_totals, totals = names.is_prose(columns[text]) and not options.as_is, list[int]()
    for row in chain(head, rest):
        if table.is_delimited:
            _check_width(table, row, width, least=0 if top else text + 1)
        try:
            places = [text, label] if row.keys == keys else _by_name(table, row, chosen, options)
            cell, tag = (None if i is None or i >= len(row.cells) else row.cells[i] for i in places)
            if may_have_totals and _is_total(cell, row):
                totals.append(row.number)
            else:
                yield from _in_cell(row.number, cell, tag, titles[text])
        except UnicodeDecodeError:
            raise not_utf8(row.number) from None
        except ArielError as error:
            raise error.at(f"{table.unit} {row.number}") from None
    table.notes += table.skipping(totals, "with a total in place of a sentence")


def _under(keys: tuple[str, ...], row: TableRow) -> TableRow:
    """Return a row with its cells in the order of these keys, which records need not share."""
    cells = dict(zip(row.keys, row.cells, strict=False))
    return row if row.keys == keys else TableRow(row.number, [cells.get(key) for key in keys], keys)


def _columns(top: Cells, columns: Sequence[Cells]) -> tuple[Cells, list[Cells]]:
    """Return the columns' names or numbers, and their cells. A sparse, unnamed one is emptied."""
    least = max(map(len, columns), default=0) / 2 if top else 0
    pairs = list(zip_longest(top, columns, fillvalue=""))
    titles = [title or str(i) for i, (title, _) in enumerate(pairs, 1)]
    return titles, [cells if title or len(cells) >= least else [] for title, cells in pairs]


def _text_column(table: Table, titles: Cells, columns: Sequence[Cells], chosen: str | None) -> int:
    """Find the column with a usual name and no codes such as "Q1", or else the one of prose."""
    if chosen is not None:
        return _chosen(titles, chosen, "column")
    usual, of_labels = set(names.for_texts(titles)), set(names.for_labels(titles))
    free = {i: it for i, it in enumerate(columns) if it and titles[i] not in of_labels}
    picks = (
        [i for i in free if titles[i] in usual and not names.are_codes(free[i])]
        or [i for i in free if names.is_prose(free[i])]
        or [i for i in free if any(map(names.is_phrase, free[i]))]
        or [i for i, title in enumerate(titles) if title in usual]
        or [i for i in free if len(free) == 1 and not names.is_numeric(free[i])]
    )
    if len(picks) != 1:
        every = [EVERY_COLUMN] if table.is_delimited and EVERY_COLUMN in table.found_under else []
        cause = "No column is obviously the text."
        raise ask(f"{cause} Choose the text column", "column", [*titles, *every])
    return picks[0]


def _label_column(
    table: Table, titles: Cells, columns: Sequence[Cells], text: int, chosen: str | None
) -> int | None:
    """Find the first column with a usual name, or else the only one that could hold classes."""
    if chosen is not None and chosen.strip().lower() == "none":
        return None
    if chosen is not None and "__label__" not in titles:  # fastText's have no other place
        return _chosen(titles, chosen, "label")
    if usual := [title for title in names.for_labels(titles) if title != titles[text]]:
        return titles.index(usual[0])
    picks = [i for i, it in enumerate(columns) if i != text and _could_be_labels(titles[i], it)]
    if len(picks) > 1:
        cause = f"No labels were read, as {len(picks):,} columns could hold them. "
        request = ask("Choose the label column", "label", [titles[i] for i in picks])
        table.notes.append(Advice(cause, request.args[0]))
    return picks[0] if len(picks) == 1 else None


def _could_be_labels(title: str, column: Cells) -> bool:
    """Whether a column's values recur, or are too few to tell. An "image_id" is never a label."""
    if not column or re.search(r"(\b|_)ids?$", title.lower()):
        return False
    if names.is_numeric(column) or names.is_prose(column) or len(column) >= 20:
        return len(set(column)) <= len(column) / 2
    return not names.all_differ(column)


def _chosen(titles: Cells, chosen: str, option: str) -> int:
    """Find the column that the user chose, by name or else by number."""
    found = [i for i, title in enumerate(titles) if names.matching([title], chosen)]
    found = found or [i for i in range(len(titles)) if str(i + 1) == chosen.strip()]
    if len(found) != 1:
        request = f"Choose the {'label' if option == 'label' else 'text'} column"
        choices = [*titles, "none"] if option == "label" else titles
        raise ask(f"No single column is called {quoted(chosen)}. {request}", option, choices)
    return found[0]


def _by_name(table: Table, row: TableRow, column: str | None, options: Options) -> list[int | None]:
    """Find the text and the label in a record whose keys differ from the table's."""
    texts = names.matching(row.keys, table.column) or ([] if column else names.for_texts(row.keys))
    if len(texts) != 1 and row.filled:
        raise ask(
            "The text's key is missing or unclear. Choose the text column", "column", row.keys
        )
    label = options.label
    labels = names.for_labels(row.keys, table.label or label) or names.for_labels(row.keys, label)
    table.label = table.label or next(iter(labels), None)
    return [row.keys.index(found[0]) if found else None for found in (texts, labels)]


def _check_width(table: Table, row: TableRow, width: int, least: int) -> None:
    """Refuse a row with a cell too many or, with no header, too few: a separator is astray."""
    count = len(row.cells)
    if (count > width and any(row.texts[width:])) or (count < least and row.filled):
        cause = f"has {counted(count, 'cell')}, and the table has {width}."
        way_out = " Put quotation marks round a cell that holds the separator. "
        raise ArielError(Advice(f"{table.unit} {row.number} {cause}", way_out, AS_LINES))


def _is_total(cell: object, row: TableRow) -> bool:
    """Whether a spreadsheet's "Total" stands for the text, with only numbers beside it."""
    if not (isinstance(cell, str) and _TOTAL.fullmatch(cell)):
        return False
    return names.is_numeric([it for it in row.texts if it and it != cell.strip()])


def _in_cell(number: int, cell: object, label: object, title: str) -> Iterable[Passage]:
    """Return a cell's texts, each with the row's label, or with its own from a list of as many."""
    texts = _texts(cell, is_plural=title.lower().endswith("s") and title.lower() != "tokens")
    labels = label if isinstance(label, list) and len(label) == len(texts) > 1 else repeat(label)
    return (Passage(number, a, as_text(b).strip()) for a, b in zip(texts, labels, strict=False))


def _texts(cell: object, is_plural: bool = False) -> list[str]:
    """Return a cell's texts. A list of words is one, unless its column has a plural name."""
    match cell:
        case Merged():
            return []
        case bytes():
            return [cell.decode()]
        case list() if not is_plural and names.are_words(cell):
            return [" ".join(cell)]
        case list() if not any(isinstance(item, int | float) for item in cell):
            return [text for item in cell for text in _texts(item)]
        case {"type": _, **part}:  # a chat's message of one part
            return _texts(part.get("text"))
        case list() | dict():
            cause = f"A sentence was expected, not {quoted(cell)}."
            raise ArielError(Advice(cause, " Choose another text column", Option("column"), "."))
    return [as_text(cell)]
