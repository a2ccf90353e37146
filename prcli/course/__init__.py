"""Release and grade exercise notebooks. This knows notebooks, and nothing about metrics.

It has no public names: use the `prlib` command. `grade.py` leads through the stages, which are
the folders `master`, `collect`, `run` and `export`, in that order.
"""

__all__: list[str] = []
