"""Evaluating one latent space. Every metric, also of a comparison, is in `metrics.py`."""
