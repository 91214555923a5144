"""The extension that turns the `scene` and `points` blocks of a Quarto document into figures."""
