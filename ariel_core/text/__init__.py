"""Text and tokens: normal forms and vocabularies."""
