"""Searching the tree of prefixes."""
