"""The parts of a report, which are the same as text and as a page."""

from dataclasses import dataclass, field, replace
from math import isinf, isnan
from textwrap import fill
from typing import Any

import numpy as np

from prcli.errors import some
from prlib import Counts, Interval
from prlib._show.names import METRICS, name_of
from prlib._show.report import Advice, notes_on, span, tables
from prlib._show.table import Table, amount, digits_to_part, exactly, number
from prlib.metrics._confusion import count_outcomes

from .evaluation import Evaluation
from .examples import Examples
from .groups import Group
from .results import Result
from .verdict import verdict

FEW_CLASSES = 12  # of more, only the worst are shown at first
_RATES = ["recall", "precision", "specificity", "npv", "flag_rate"]
_ORDER = ["cost", *_RATES, "lr_positive", "lr_negative"]
_ALSO = {"recall": "recall (sensitivity)", "precision": "precision (PPV)", "npv": "NPV"}


@dataclass(frozen=True)
class Section:
    title: str
    tables: list[Table]
    in_full: list[Table] = field(default_factory=list)  # for the page, if the others are a part


def title_of(metric: str) -> str:
    return _ALSO.get(metric) or name_of(metric)


def _several(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * bool(count != 1)}"


def reading(found: Evaluation) -> str:
    examples = found.examples
    size = _several(len(examples.actual), "example")
    if examples.clusters is not None:
        size += f" in {_several(examples.clusters.max() + 1, 'cluster')}"
    if examples.classes is None:
        share = f"{100 * found.results[0].report.counts.prevalence:.3g}%"
        share += "" if examples.weights is None else " by weight"
        size += f", {examples.actual.sum():,} positive ({share})"
    elif found.options.right is None:
        size += f", {len(set(examples.actual)):,} classes"
    unused = f" Not used: {some(examples.unused, 12)}." if examples.unused else ""
    return f"{size}. {' '.join(examples.reading)}{unused}"


def advice(found: Evaluation) -> list[Advice]:
    """Each once, and with its model's name unless it is about both."""
    said = []
    for text in dict.fromkeys(text for result in found.results for text in result.advice):
        whose = [result.name for result in found.results if text in result.advice]
        is_shared = len(whose) == len(found.results)
        said.append(text if is_shared else Advice(f"{whose[0]}: {text}", text.topic))
    return said


def numbers(found: Evaluation) -> list[Section]:
    """What comes before the curves."""
    sections = [Section("The numbers", [_metrics(found)])]
    if found.examples.classes is None:
        sections[0].tables.insert(0, _outcomes(found.results, found.examples))
        if shown := [_thresholds(result, found) for result in found.results if result.others]:
            note = "A threshold that you pick from these rows will do a little worse on new ones."
            shown[-1] = replace(shown[-1], notes=[note])
            sections.append(Section("Other thresholds", shown))
    elif found.options.right is None:
        sections += [_classes(result, _whose(result, found)) for result in found.results]
    return sections


def groups(found: Evaluation) -> list[Section]:
    return [
        Section(f"By {column}{_whose(result, found)}", _groups(column, own))
        for result in found.results
        for column, own in result.groups.items()
    ]


def as_text(found: Evaluation) -> str:
    parts = [f"{found.title}\n{fill(reading(found), 88)}"]
    parts.append("\n".join(fill(sentence, 88) for sentence in verdict(found)))
    parts += [fill(f"Warning: {text}", 88) for text in advice(found)]
    for section in (*numbers(found), *groups(found)):
        parts.append(f"== {section.title} ==\n" + "\n\n".join(map(repr, section.tables)))
    return "\n\n".join([*parts, "Ranges are 95% confidence intervals."])


def _whose(result: Result, found: Evaluation) -> str:
    return f', for "{result.name}"' if found.differences else ""


def _cell(value: Any, digits: int = 3, sign: str = "") -> str:
    centre = value.estimate if isinstance(value, Interval) else value.difference
    if isnan(centre) or isinf(centre):
        return "undefined" if isnan(centre) else "infinite"
    if not isinstance(value, Interval):
        digits = max(digits_to_part(0, bound, digits) for bound in (value.low, value.high))
    return f"{centre:{sign}z.{digits}f} ({span(value, digits)})"


def _outcomes(results: list[Result], examples: Examples) -> Table:
    rows = []
    for own in results:
        rule = "own decisions" if own.threshold is None else f"score >= {exactly(own.threshold)}"
        tables = [(own.name, own.report.counts)]
        if examples.weights is not None:
            plain = count_outcomes(examples.actual, own.decisions)
            tables = [(own.name, plain), ("the same, weighted", own.report.counts)]
        rows += [[n, rule, *map(amount, (c.tp, c.fn, c.fp, c.tn))] for n, c in tables]
    return Table(["model", "flags", "found (TP)", "missed (FN)", "false alarms (FP)", "TN"], rows)


def _metrics(found: Evaluation) -> Table:
    results, gaps = found.results, found.differences
    present = dict.fromkeys(name for result in results for name in result.metrics)
    baseline = results[-1].report.baseline | results[0].report.baseline
    rows = []
    for name in [*(n for n in _ORDER if n in present), *(n for n in present if n not in _ORDER)]:
        digits = 1 if name == "cost" and baseline[name] >= 10 else 3
        cells = [_cell(own.metrics[name], digits) if name in own.metrics else "" for own in results]
        gap = [_cell(gaps[name], digits, "+") if name in gaps else ""] if gaps else []
        rows.append([title_of(name), *cells, *gap, number(baseline[name], digits)])
    models = [own.name for own in results] + ["difference"] * bool(gaps)
    header = ["metric", *models, "doing nothing"]
    notes = list(dict.fromkeys(note for result in results for note in notes_on(result.metrics)))
    if found.examples.classes is None and found.examples.weights is None:
        notes.append("If rows were picked by class, as in a case-control study, set a prevalence.")
    shown = slice(None if found.options.right is None else -1)  # marks tell of no baseline
    return Table(header[shown], [row[shown] for row in rows], notes)


def _thresholds(result: Result, found: Evaluation) -> Table:
    costs = found.options.costs

    def row(cut: float, c: Counts) -> list[str]:
        rates = (c.tp + c.fp) / c.n, c.recall, c.precision, c.specificity
        cost = [f"{100 * (costs[0] * c.fp + costs[1] * c.fn) / c.n:,.1f}"] if costs else []
        name = exactly(cut) + " (in use)" * (cut == result.threshold)
        return [name, *(number(rate, 2) for rate in rates), *cost]

    whose = result.name if found.differences else "threshold"
    header = [whose, "flag rate", "recall", "precision", "specificity"]
    return Table(header + ["cost"] * bool(costs), [row(*own) for own in result.others.items()])


def confusions(result: Result) -> list[tuple[str, str, float]]:
    """Actual class, predicted class and how often, the commonest first."""
    matrix = result.report._details.matrix
    pairs = [(i, j) for i, j in zip(*np.nonzero(matrix.table)) if i != j]
    found = [(matrix.labels[i], matrix.labels[j], matrix.table[i, j].item()) for i, j in pairs]
    return sorted(found, key=lambda own: -own[2])


def _classes(result: Result, whose: str) -> Section:
    shown = tables(result.report)
    classes, recalls = shown["Classes"], result.report.counts.recall
    if len(classes.rows) <= FEW_CLASSES:
        return Section(f"Classes{whose}", [classes, shown["Confusion matrix"]])
    ranked = replace(classes, rows=[classes.rows[k] for k in recalls.argsort(kind="stable")])
    rows = [[actual, predicted, amount(count)] for actual, predicted, count in confusions(result)]
    every = [ranked, Table(["actual", "taken for", "examples"], rows)]
    worst = [replace(table, rows=table.rows[:10]) for table in every]
    return Section(f"The worst of {len(classes.rows):,} classes{whose}", worst, every)


def _groups(column: str, found: list[Group]) -> list[Table]:
    names = [METRICS[name].name for name in found[0].rates]
    rates = [
        [g.name, f"{g.examples:,}", *(_cell(own, 2) for own in g.rates.values())] for g in found
    ]
    gaps = [[g.name, *(_cell(own, 2, "+") for own in g.gaps.values())] for g in found]
    shown = [Table([column, "examples", *names], rates)]
    if len(found) > 1:
        shown.append(Table(["gap to the rest", *names], gaps if found[2:] else gaps[:1]))
    return shown
