"""One module for each exercise set, with its `TASKS`: their cases and their known mistakes."""
