"""Which column is what? A role comes from an option or from a name, and never from being left."""

import re
from functools import cache

from prcli.files.cells import folded

# The API reference prints this table. Case, punctuation and a plural s make no difference.
NAMES = {
    "label": "label y y_test true truth ground_truth gt actual gold target class outcome obs "
    "observed reference expected",
    "score": "score p prob proba probability risk logit confidence",
    "prediction": "pred predicted prediction hat decision",
    "mark": "acc accuracy correct right match em pass passed",
    "weight": "weight w wt wgt pweight ipw",
    "count": "count freq frequency n total",
    "part": "split set subset partition model classifier method algorithm run seed epoch prompt "
    "template repeat filter version",
    "id": "id sample example item doc document question case patient person subject user customer "
    "participant student cluster task_id problem mrn",
}
_AROUND = {  # what may stand before such a name, and after it
    "label": ("y", "label|class"),
    "score": ("y|pred|predicted|model|ypred", "score"),
    "prediction": ("y|model", "label|class"),
    "weight": (".*(?=weight|wg?t)", ""),
    "part": ("", "name|id"),
    "id": ("", "id|no|number|name"),
}


def bare(name: str) -> str:
    return re.sub(r"[\W_]+", "", folded(name))


@cache
def _pattern(role: str) -> re.Pattern[str]:
    before, after = _AROUND.get(role, ("", ""))
    return re.compile(f"({before})?({'|'.join(map(bare, NAMES[role].split()))})s?({after})?")


def has_role(name: str, role: str) -> bool:
    return bool(_pattern(role).fullmatch(bare(name)))


def is_called_an_id(name: str) -> bool:
    return has_role(name, "id") or bare(name).endswith(("id", "no", "number"))


def is_called_a_mark(name: str) -> bool:
    return any(has_role(part, "mark") for part in (name, *re.split(r"[\W_]", name)))
