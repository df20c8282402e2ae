"""The guided tour's steps, and a lecturer's own slides."""

from layout import slides

slides.mount("slides-page")
