"""Measuring and comparing latent spaces, and working out what a picture of one should show."""
