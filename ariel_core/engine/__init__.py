"""The Python engine of the map: it answers the viewer's questions, for any language model.

The viewer has a second engine, in TypeScript, for the models that a browser can run. This one is
the reference, and the two have files of the same names.
"""
