"""The lab's methods, a file for each: searches, samplers, and what they need to know of a model."""
