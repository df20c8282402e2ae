"""One script for each page of the lab."""
