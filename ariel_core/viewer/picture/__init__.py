"""Still pictures, drawn with no browser.

All are drawn on a `sheet`, which `files` writes and `plotly_figure` copies to Plotly. `drawing`
draws a view, with the screen's `colours` and with `labels` that do not overlap.
"""
