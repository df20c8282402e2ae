"""One script for each page outside the lab."""
