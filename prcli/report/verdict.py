"""The sentences with which a report opens. Each says only what an interval supports."""

from math import isnan

import numpy as np

from prlib import Comparison, Interval
from prlib._inputs import encode
from prlib._show.names import METRICS, name_of
from prlib._show.report import span
from prlib._show.table import digits_to_part, exactly

from .evaluation import Evaluation
from .examples import Examples
from .results import Result


def verdict(found: Evaluation) -> list[str]:
    """Of two models, the sentences are about the one that is ahead."""
    lead, better = _which_is_better(found)
    who = f'"{lead.name}"' if found.differences else "The model"
    first = _against_nothing(who, lead, found)
    hundred = _in_each_hundred("it" if first else who.replace("The m", "the m"), lead, found)
    sentences = [first, hundred, better]
    for result in found.results:
        sentences.append(_worst_group(result, f'"{result.name}"' if found.differences else "it"))
    for own in found.requirements:
        end = "is undefined" if own["end"] is None else f"reaches {own['end']:.4g}"
        met = "Met" if own["met"] else "NOT MET" + ", though not ruled out" * own["undecided"]
        sentences.append(f'{met}: {own["require"]} for "{own["model"]}"; the interval {end}.')
    return [sentence for sentence in sentences if sentence]


def _figure(value: Interval | Comparison, sign: int = 1) -> str:
    centre = value.estimate if isinstance(value, Interval) else value.difference
    low, high = sorted([sign * value.low, sign * value.high])
    digits = max(digits_to_part(end, mark, 2) for end in (centre, low, high) for mark in (0, 0.5))
    return f"{sign * centre + 0:,.{digits}f} ({span(Interval(centre, low, high), digits)})"


def _of_hundred(rate: Interval) -> tuple[str, str]:
    """With its interval, and the rest of the hundred. Nearly none is not rounded to none."""
    digits = max(digits_to_part(100 * rate.estimate, end, 0) for end in (0, 100))
    digits = digits_to_part(100 * rate.low, 100 * rate.high, digits)
    own, low, high = (round(100 * x, digits) for x in (rate.estimate, rate.low, rate.high))
    return f"{own:g} ({low:g} to {high:g})", f"{round(100 - own, digits):g}"


def _judged(value: Interval | Comparison, mark: float) -> str:
    if value.low > mark:
        return "beats"
    return "does worse than" if value.high < mark else "is not shown to beat"


def _against_nothing(who: str, result: Result, found: Evaluation) -> str:
    metrics, baseline = result.metrics, result.report.baseline
    if found.savings:
        idle, saved = found.savings[result.name]
        return (
            f"{who} {_judged(saved, 0)} doing nothing: against flagging {idle}, it saves "
            f"{_figure(saved)} in cost for every 100 examples."
        )
    if len(metrics) == 1:
        return ""
    name = "balanced_accuracy" if "balanced_accuracy" in metrics else "macro_recall"
    if isnan(metrics[name].estimate) or baseline[name] == 1:
        return "There is only one actual class, so no model could show that it beats doing nothing."
    if "flag_rate" in metrics and metrics["flag_rate"].estimate in (0, 1):
        return _about_idleness(who, result, found)
    if _are_too_few(found.examples):
        return "There are too few examples for any model to show that it beats doing nothing."
    said = (
        f"{who} {_judged(metrics[name], baseline[name])} doing nothing: its {name_of(name)} is "
        f"{_figure(metrics[name])}, where always giving one answer gets {baseline[name]:.2f}"
    )
    right, idly = 100 * metrics["accuracy"].estimate, 100 * baseline["accuracy"]
    if metrics[name].low > baseline[name] and right < idly:
        said += f", though it is right less often ({right:.3g}% against {idly:.3g}%)"
    return f"{said}."


def _are_too_few(examples: Examples) -> bool:
    """Intervals are promised from three of a class upward, and it takes two classes."""
    _, (codes,) = encode(examples.actual)
    if examples.clusters is not None:
        codes = np.unique(examples.clusters * len(codes) + codes) % len(codes)
    return int(np.sum(np.bincount(codes) >= 3)) < 2


def _about_idleness(who: str, result: Result, found: Evaluation) -> str:
    what = "everything" if result.metrics["flag_rate"].estimate else "nothing"
    at = "" if result.threshold is None else f" at a threshold of {exactly(result.threshold)}"
    said = f"{who} flags {what}{at}, which is no better than doing nothing"
    if "roc_auc" not in result.metrics:
        return f"{said}."
    auc = result.metrics["roc_auc"]
    ranks = "But its scores rank" if auc.low > 0.5 else "Nor are its scores shown to rank"
    if auc.high < 0.5:
        return f"{said}. Its scores rank worse than chance, with an AUC of {_figure(auc)}."
    return f"{said}. {ranks} better than chance, with an AUC of {_figure(auc)}."


def _in_each_hundred(who: str, result: Result, found: Evaluation) -> str:
    metrics = result.metrics
    if "recall" not in metrics:
        right, wrong = _of_hundred(metrics["accuracy"])
        classes = result.report._details.classes
        rows = {name: row.values["recall"] for name, row in classes.items() if row.examples}
        worst = min(rows, key=lambda name: rows[name].estimate)
        weakest = f', and it finds least of class "{worst}": {_of_hundred(rows[worst])[0]} in 100'
        said = f"Of every 100 examples {who} gets {right} right and {wrong} wrong"
        return f"{said}." if wrong == "0" or len(rows) == 1 else f"{said}{weakest}."
    if isnan(metrics["recall"].estimate):
        return ""
    if metrics["flag_rate"].estimate in (0, 1) and result.others and not found.options.is_tuned:
        return _at_another_threshold(result, found)
    finds, misses = _of_hundred(metrics["recall"])
    said = f"Of every 100 positives it finds {finds} and misses {misses}"
    if found.options.recall is not None:
        wanted = 100 * found.options.recall
        said += f"; its threshold was set on other rows to be 95% sure of at least {wanted:g}"
    if not isnan(metrics["precision"].estimate):
        right, share = _of_hundred(metrics["precision"])[0], result.report.counts.prevalence
        said += f". Where {100 * share:.3g}% of all examples are positive, so are {right} of every "
        said += "100 that it flags"
    return f"{said}."


def _at_another_threshold(result: Result, found: Evaluation) -> str:
    cut, counts = min(result.others.items(), key=lambda pair: abs(pair[1].recall - 0.5))
    fp_cost, fn_cost, recall = map(found.options.called, ("fp_cost", "fn_cost", "recall"))
    flags = 100 * (counts.tp + counts.fp) / counts.n
    example = f"At {exactly(cut)} it would flag {flags:.3g} of every 100 examples, and find "
    example += f"{100 * counts.recall:.0f} of every 100 positives. "
    way_out = f"To have a threshold chosen, give {fp_cost} and {fn_cost}, or {recall}."
    return example + way_out if 0 < flags < 100 else way_out


def _which_is_better(found: Evaluation) -> tuple[Result, str]:
    if not found.differences:
        return found.results[0], ""
    a, b = found.results
    wanted = ["cost", "roc_auc", "balanced_accuracy", "macro_recall"]
    if found.options.recall is not None:
        wanted = ["specificity"]
    known = [name for name, gap in found.differences.items() if not isnan(gap.low)]
    name = next((name for name in wanted if name in known), "accuracy")
    gap, is_a_loss = found.differences[name], METRICS[name].lower_is_better
    sign = -1 if gap.difference < 0 else 1
    lead, other = (a, b) if (sign > 0) != is_a_loss else (b, a)
    if isnan(gap.low):
        return a, f'The data cannot tell "{a.name}" from "{b.name}".'
    by = f"{name_of(name)} is {'lower' if is_a_loss else 'higher'} by {_figure(gap, sign)}"
    right, ahead = found.differences["accuracy"], 1 if lead is a else -1
    if max(ahead * right.low, ahead * right.high) < 0:
        by += f", but its accuracy is lower by {_figure(right, -ahead)}"
    if gap.low > 0 or gap.high < 0:
        return lead, f'"{lead.name}" is better than "{other.name}": its {by}.'
    return lead, f'The data does not show that it is better than "{other.name}": its {by}.'


def _worst_group(result: Result, who: str) -> str:
    groups = (group for own in result.groups.values() for group in own)
    if not (known := [group for group in groups if not isnan(group.gaps[group.main].estimate)]):
        return ""
    worst = min(known, key=lambda own: (not own.is_behind, own.rates[own.main].estimate))
    rate, gap = worst.rates[worst.main], worst.gaps[worst.main]
    share, rest = _of_hundred(rate)[0], f"{100 * (rate.estimate - gap.estimate):.0f}"
    does = {"recall": f"finds {share} of 100 positives", "accuracy": f"gets {share} of 100 right"}
    there = (
        f'"{worst.name}" (by {worst.column}), where it {does[worst.main]}, against {rest} elsewhere'
    )
    if worst.is_behind:
        return f"The group that {who} serves worst is {there}."
    return f"There is no group that {who} clearly serves worse. The lowest is {there}."
