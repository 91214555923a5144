"""The stage: its browser code, and the forms in which pages and frames reach it."""
