"""The map page's state: what is in view, how gestures change it, and how a link holds it."""
