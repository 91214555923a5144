"""What a visitor takes away: a handout, a script, a table."""
