"""The decoding lab's pages, and the parts and charts that they share."""
