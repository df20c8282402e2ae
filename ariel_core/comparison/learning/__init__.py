"""Watching a space learn: an AE and a VAE with two axes, beside AriEL on the same sentences."""
