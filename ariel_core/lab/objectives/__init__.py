"""Ways to tune a language model other than by maximum likelihood, for the same training loop."""
