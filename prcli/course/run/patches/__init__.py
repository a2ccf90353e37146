"""Every use of the private parts of nbval, pytest, ipykernel and IPython.

Their versions are capped in pyproject.toml. When a cap is raised, this is the folder to check.
"""
