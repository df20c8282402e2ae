"""The Python engine of the map: it answers the viewer's questions, for any language model.

The viewer has a second engine, in TypeScript, for the models that a browser can run. This one is
the reference, and each file of the other names its counterpart in Python.
"""
