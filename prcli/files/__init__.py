"""From bytes to text to rows, and back: every file that a command reads or writes."""
