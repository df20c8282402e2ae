"""Text and tokens: vocabularies, corpus readers, and the toy language."""
