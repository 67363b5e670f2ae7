"""A drawn tree as a file: SVG, TikZ or JSON."""
