"""Evaluating one latent space: the published metrics, and a model's report."""
