"""Making a recording: a part of a model's tree of cuts, written down.

A `Source` gives cuts, `search.py` chooses which to ask for, and a `Recorder` keeps them.
`models/recorded` reads the result.
"""
