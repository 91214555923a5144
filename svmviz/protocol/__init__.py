"""The stage's requests and their replies. `answer` is the one way in, on every host."""
