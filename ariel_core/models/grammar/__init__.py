"""A grammar as an exact language model: its tables, its parser, and its sentences' lengths."""
