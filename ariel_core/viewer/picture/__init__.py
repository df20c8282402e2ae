"""Still pictures, drawn with no browser.

`drawing` draws a view as a matplotlib figure, with the screen's `colours` and with `labels` that do
not overlap. `files` writes any matplotlib figure, and `plotly_figure` copies a map's to Plotly.
"""
