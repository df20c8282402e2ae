"""Context-free grammars: reading one, the examples, and judging a sentence by one."""
