"""A scatter plot with outlines that reports a click or a line anywhere, empty space included."""
