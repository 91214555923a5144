"""Generated and bundled data sets, and the reader for users' files."""
