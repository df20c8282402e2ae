"""Making and listing a visitor's own models: the parts of the pages Your text and Replies."""
