"""Pretrained causal language models, through the optional `transformers` package."""
