"""The stage: its browser code, and the one function that answers its requests."""
