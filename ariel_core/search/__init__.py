"""Searching the tree of prefixes, for the map, for probabilities, for recording and for the lab.

A `Frontier` steps the model in batches, and `walk` takes a search down the tree with one. Several
searches can also run `together`. `window` and `branches` say which boxes are in view.
`web/engine/search` is the same for the browser.
"""
