"""Several latent spaces side by side: their table, their pictures, and their diversity."""
