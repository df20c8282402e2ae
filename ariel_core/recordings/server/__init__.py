"""Recording a model that runs on a server. `source.py` is the way in."""
