"""One training loop for every network, and the recipes of the shipped models."""
