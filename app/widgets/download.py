"""Tables as CSV."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence

import streamlit as st

_Rows = Iterable[Sequence[object]]


def to_csv(header: Sequence[str], rows: _Rows) -> bytes:
    """Return UTF-8 with the BOM that Excel needs. Text that looks like a formula gets a quote."""
    out = io.StringIO()
    csv.writer(out).writerows([list(map(_inert, row)) for row in (header, *rows)])
    return out.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def csv_button(name: str, header: Sequence[str], rows: Callable[[], _Rows]) -> None:
    """Show a button that downloads a table. The rows are worked out only if it is pressed."""
    st.download_button(
        "Download CSV",
        lambda: to_csv(header, rows()),
        f"{name}.csv",
        "text/csv",
        key=f"download-{name}",
        on_click="ignore",
    )
