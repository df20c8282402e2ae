"""The viewer: `viewer.js`, built from the TypeScript in `web/`, and what a page tells it."""

from pathlib import Path

BUNDLE = Path(__file__).with_name("viewer.js")
