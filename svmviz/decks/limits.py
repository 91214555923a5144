"""How large a deck may be. docs/decks.md states the same."""

MAX_MARKDOWN = 500_000  # bytes
MAX_LINES = 50_000
MAX_BYTES = 20_000_000  # of all the files in use, and of a zip file
MAX_IMAGE = 2_000_000  # bytes
MAX_FILES = 1000  # in a zip file
MAX_SLIDES = 200
MAX_TEXT = 10_000  # characters of a slide's text, of its solution, and of the macros
MAX_FORMULA = 4000  # characters, with its macros written out
MAX_SLIDE_FORMULAS = 20_000  # the same, of all those in one text
MAX_DECK_FORMULAS = 300_000
MAX_DEPTH = 20  # of blocks within blocks
MAX_EQUATIONS = 200  # with a label
MAX_KEYS = 100  # in a scene
MAX_CHOICES = 10
MAX_VALUES = 20_000  # rows times features, on one slide
MAX_DECK_VALUES = 400_000
# characters
