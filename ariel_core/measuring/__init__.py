"""Measuring latent spaces: one at a time here, and side by side in `comparison`."""
