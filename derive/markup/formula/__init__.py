"""LaTeX mathematics: read once into boxes, and printed as text, TeX or MathML.

Only what the reader knows can be printed, so its tables are also the list of allowed commands.
"""
