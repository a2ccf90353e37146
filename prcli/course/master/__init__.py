"""Read a master, and make the copy that students get."""
