"""Slides and a static site, made from the lessons. See docs/slides-and-site.md."""
