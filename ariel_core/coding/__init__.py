"""The method alone, for any language model. Start with `coder.py`."""
