"""KaTeX, which sets every formula: its `files`, and its `checking` of a formula outside a page."""
