"""Latent spaces: the objects that `ariel_core.load` returns."""
