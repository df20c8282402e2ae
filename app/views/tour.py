"""The guided tour's steps, and a lecturer's own slides."""

from frame import slides

slides.mount("slides-page")
