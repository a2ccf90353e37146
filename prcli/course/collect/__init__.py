"""Find the files that were handed in, and whose they are."""
