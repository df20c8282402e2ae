"""A map as a still picture, drawn with no browser.

`drawing` turns a view into plain `shapes`, with the screen's `colours` and with `labels` that do
not overlap. `svg`, `png` and `plotly_figure` each write those shapes in one format.
"""
