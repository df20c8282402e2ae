"""Ways to choose sentences other than by independent random points."""
