"""The eight-sentence language that introduces the method."""

# The sentences are the published ones; the counts are ours. They add up to 100.
COUNTS = {"A": 10, "B": 15, "AA": 10, "AB": 5, "AC": 25, "BC": 15, "ABC": 10, "BCC": 10}
