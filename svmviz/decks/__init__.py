"""Decks: a lecturer's Markdown file, read into slides. Each slide is shown as a short lesson."""

SUFFIXES = (".md", ".markdown", ".qmd", ".rmd")
# The titles of the decks in `shipped/`, by their names.
SHIPPED = {
    "first-lecture": "Lecture 1: from a line to kernels",
    "second-lecture": "Lecture 2: losses, tuning and other tasks",
    "exercises": "Ten exercises",
}
