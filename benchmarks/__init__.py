"""Benchmarks: prlib beside its peers."""
