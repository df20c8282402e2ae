"""On the map a probability is an area. This package measures areas.

`events` says of each box whether it belongs to an event, and `probability` adds those boxes up in
a `sweep` down the tree of prefixes; a table is simply `counted`. `answers` does that for all the
things that a model says. `likeliest` finds the largest boxes, with all the `spellings` of each
text, and `contrast` compares two models. The viewer's `web/engine/probabilities` does the same.
"""
