"""Sentences from the files that people have. `reader.py` shows the one way that all of them go."""
