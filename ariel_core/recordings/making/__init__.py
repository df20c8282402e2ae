"""Making a recording: a part of a model's tree of cuts, written down.

A `Source` gives cuts, an `Explorer` chooses which to ask for, and a `Recorder` keeps them.
The package above reads the result.
"""
