"""What the pages of the decoding lab share, and their figures."""
