"""Everything that turns a caller's input into clean numpy, so that the formulas need not."""

from .arrays import Array, aligned, as_array, read_only, some, warn
from .class_scores import class_probabilities, class_scores, column_labels, has_columns, sum_to_one
from .classes import Label, check_pair, encode, flags
from .labels import as_labels, is_text, label_list, label_pair
from .parameters import as_counts, as_number, as_whole
from .scores import as_scores, as_threshold, as_thresholds, probabilities, scored
from .suspicions import warn_of_mismatch
from .weights import grouped, weighted

__all__ = [
    "Array",
    "Label",
    "aligned",
    "as_array",
    "as_counts",
    "as_labels",
    "as_number",
    "as_scores",
    "as_threshold",
    "as_thresholds",
    "as_whole",
    "check_pair",
    "class_probabilities",
    "class_scores",
    "column_labels",
    "encode",
    "flags",
    "grouped",
    "has_columns",
    "is_text",
    "label_list",
    "label_pair",
    "probabilities",
    "read_only",
    "scored",
    "some",
    "sum_to_one",
    "warn",
    "warn_of_mismatch",
    "weighted",
]
