"""Slides that drive the live pages: the guided tour, or a lecturer's own list of links."""
