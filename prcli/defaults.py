"""The grader's usual limits, which `prlib --help` states without loading the grader."""

CELL_SECONDS = 120
TOTAL_SECONDS = 600
MEGABYTES = 2048
