"""What a slide, a lesson's challenge or a lecturer can ask, and how an answer is judged."""
