"""Several latent spaces side by side: their figures, their pictures, and their diversity."""
