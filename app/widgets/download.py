"""Tables as CSV."""

from collections.abc import Callable, Iterable, Sequence

import streamlit as st

from ariel_core.api.spreadsheet import to_csv

_Rows = Iterable[Sequence[object]]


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
