"""Planes: a square of any latent space, decoded on a grid and drawn as a map of regions."""
