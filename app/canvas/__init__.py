"""The map component: a canvas in plain JavaScript, and the Python that feeds it."""
