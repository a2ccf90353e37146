"""The `prlib` command. It has no public names: `main.py` leads to a folder for each job."""
