"""Everything that turns a caller's input into clean numpy, or into a ValueError."""

from .ambiguities import already_checked, left_out, refuse_logits, refuse_mismatch
from .arrays import Array, aligned, as_array, read_only, some, warn
from .batches import batch_labels, pairs_in
from .class_scores import class_scores, columns_of_scores, has_columns, probabilities, sum_to_one
from .classes import Label, coded, distinct, encode, flags, is_positive, is_right
from .functions import caller, with_titles
from .labels import as_labels, is_text, label_list, label_pair
from .options import as_edges, as_level, check_average, check_zero_division, one_of
from .parameters import as_counts, as_number, as_whole
from .scores import as_threshold, as_thresholds, scored, scores_alone
from .weights import designed, grouped, weighted
