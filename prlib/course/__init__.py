"""Release and grade exercise notebooks. This knows notebooks, and nothing about metrics.

It has no public names: use the commands `prlib release` and `prlib grade`.
"""
