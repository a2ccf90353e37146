"""Run each notebook with the master's checks."""
