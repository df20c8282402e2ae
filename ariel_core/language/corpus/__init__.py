"""Sentences from the files that people have: lines, tables and JSON, gzipped or not."""
