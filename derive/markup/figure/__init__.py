"""Figures: described once, laid out once, and drawn as TikZ, SVG or characters."""
