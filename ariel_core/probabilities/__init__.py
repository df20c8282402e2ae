"""On the map a probability is an area. This package measures areas.

`events` says of each box whether it belongs to an event, `probability` adds those boxes up,
`likeliest` finds the largest, with all the `spellings` of each text, and `contrast` compares two
models. All of them go down the tree of prefixes with `search.walk`, but a table is simply
`counted`. The viewer's `web/engine/probabilities` gives the same answers.
"""
