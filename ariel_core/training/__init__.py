"""One training loop for every network, and the jobs that lead from sentences to a model folder."""
