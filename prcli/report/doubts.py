"""Questions about the labels and a model's outputs. The likeliest answer comes first."""

from itertools import islice

import numpy as np

from prcli.errors import Answers, Question, quoted, which
from prcli.files.cells import number
from prlib._inputs import Array

from . import values
from .actual import AROUND_A_WORD, NO_ANSWER, Actual, meaning, spellings
from .class_columns import possible_sets
from .columns import Columns
from .options import Options
from .roles import bare, has_role, is_called_a_mark
from .table import Column

_FEW_CLASSES = 12  # more than these are not spellings of yes and no


def which_output(names: list[str], columns: Columns, actual: Actual) -> Question:
    def unlikeliness(name: str) -> tuple[bool, ...]:
        others = [number(cell) for cell in columns.head[name] if not values.whole(cell)]
        is_outside = not all(0 <= (x or 0) <= 1 for x in others)
        return not others or None in others, is_outside, not is_called_a_mark(name)

    text = "Which column holds the model's scores, or its predicted class? Name two to compare."
    each = which(text, "score", sorted(names, key=unlikeliness)).answers
    return Question(text, possible_sets(names, actual) | each)


def which_label(names: list[str], columns: Columns) -> Question:
    kinds = {name: len(set(columns.head[name])) for name in names}
    likeliest = sorted(kinds, key=lambda name: (kinds[name] < 2, kinds[name]))
    text = "Which column holds the actual class?"
    marks = {
        f'If there is none, and 1 in "{name}" marks a right answer': _as_marks(name, "1", columns)
        for name in filter(is_called_a_mark, columns.names)
        if columns.first_classes(name) <= {"0", "1", ""}
    }
    return Question(text, marks | which(text, "label", likeliest).answers)


def _as_marks(name: str, right: str, columns: Columns) -> list[tuple[str, str]]:
    return [*[("score", name)] * (name not in columns.options.score), ("right", right)]


def ask_about_marks(chosen: list[Column], columns: Columns, actual: Actual) -> None:
    """A harness writes 1 or C for a right answer, and a model writes it for that class."""
    known, options = actual.classes.names.keys(), columns.options
    for column in (own for own in chosen if len(set(islice(own.cells(), 500))) <= 4):
        keys = set(map(values.class_key, column.coded[0])) - {""}
        cells = sorted(keys, key=lambda key: (key == "0", key))
        are_marks = keys <= {"0", "1"} and has_role(column.name, "score") and not options.cuts
        are_marks |= 0 < len(keys) <= 2 and is_called_a_mark(column.name)
        if actual.positive is None and len(known) > 2:
            are_marks |= len(keys) == 2 or (len(keys) == 3 and len(keys & known) == 1)
        if are_marks and cells and spellings(options).get(cells[0], NO_ANSWER) == NO_ANSWER:
            ways = {key: _as_marks(column.name, key, columns) for key in cells}
            answers = {f"If {key} marks a right answer": way for key, way in ways.items()}
            answers["If they are predicted classes"] = meaning(cells[:1], cells)
            raise Question(f'Column "{column.name}" has only {quoted(cells)}.', answers)


def ask_about_a_code(column: Column, scores: Array, options: Options) -> None:
    """Such as 999, or -1 among probabilities: it is whole, and unlike every other score."""
    top = scores[np.abs(scores - 0.5).argmax()]
    rest, code = scores[scores != top], f"{top:.0f}"
    is_far = abs(top) >= 9 and abs(top) > 5 * np.abs(rest).max(initial=0)
    is_alone = top not in (0, 1) and ((rest >= 0) & (rest <= 1)).all()
    if (is_far or is_alone) and top % 1 == 0 and len(np.unique(rest)) >= 20:
        text = f'Column "{column.name}" has {code}. If that is a code for missing, delete its rows.'
        if code not in spellings(options):
            raise Question(text, {"If it is a score": meaning([code], [code])})


def _stem(key: str) -> str:
    word = key.strip(AROUND_A_WORD).casefold()
    return {"yes": "y", "no": "n"}.get(word, word)


def ask_about_other_classes(outputs: list[str], columns: Columns, actual: Actual) -> None:
    """A class that no model names may be another spelling of one, or mean "not known yet"."""
    names, positive = actual.classes.names, actual.positive
    said = set(spellings(columns.options)).union(*map(columns.first_classes, outputs))
    others = [key for key in names if key not in said and key != positive]
    order = sorted(names, key=lambda key: (key == positive, key not in others))
    usual = {_stem(key): names[key] for key in order}
    twins = {names[k]: usual[_stem(k)] for k in others if usual[_stem(k)] != names[k]}
    answers: Answers = {}
    is_few = len(names) <= _FEW_CLASSES
    unknown = [key for key in others if key in values.UNKNOWN or (number(key) or 0) < 0]
    if twins and (is_few or names.get(positive or "") in twins.values()):
        answers["If they mean these"] = meaning(twins, twins.values())
    elif len(names) > 2 and (odd := others if positive and is_few else unknown):
        label = [] if columns.options.label else [("label", actual.column)]
        for key in sorted(odd, key=lambda key: actual.classes.rows_of(key).sum()):
            kept = [("where", f"{actual.column}={names[own]}") for own in names if own != key]
            answers[f'To leave out "{names[key]}"'] = label + kept
    else:
        return
    when = "If all the others are negatives" if positive else "If they are all different"
    as_written = [names[key] for key in others]
    answers[when] = meaning(as_written, as_written)
    raise Question(f'Column "{actual.column}" has {quoted(names.values(), 20)}.', answers)


def ask_about_second_labels(columns: Columns, actual: Actual) -> None:
    """Many models call their answer "label", beside the true one."""
    for name in (name for name in columns.free() if bare(name) in ("label", "class")):
        if columns.first_classes(name) <= actual.classes.names.keys():
            answers = {"If it does": [("prediction", name)], "If it does not": [("ignore", name)]}
            raise Question(f'Does column "{name}" hold the model\'s predictions?', answers)


def ask_about_confidence(name: str, scores: Array, columns: Columns, actual: Actual) -> None:
    """The confidence in whichever class was predicted is never below an even share."""
    known, options = actual.classes.names, columns.options
    if options.scores_for or scores.min() < 1 / max(len(known), 2) or scores.max() > 1:
        return
    names = [columns.get(options.prediction).name] if options.prediction else columns.free()
    answers: Answers = {}
    for own in sorted(names, key=lambda own: not has_role(own, "prediction")):
        said = columns.first_classes(own)
        if said != {actual.positive} and (said <= known.keys() or has_role(own, "prediction")):
            is_found = options.prediction or has_role(own, "prediction")
            answer = ("confidence" if len(known) <= 2 else "ignore"), name
            when = f'If it is the confidence in the class in "{own}"'
            answers[when] = [answer] if is_found else [answer, ("prediction", own)]
    if answers:
        positive = known.get(actual.positive or "", "1")
        answers[f'If high means "{positive}"'] = [("scores_for", positive)]
        raise Question(f'No score in column "{name}" is below {scores.min():.3g}.', answers)


def about_disagreement(score: str, prediction: str) -> Question:
    answers: Answers = {
        "If both are right, and the decisions follow another rule": [("prediction", prediction)],
        "To judge the decisions alone": [("score", prediction)],
        "To judge the scores alone": [("ignore", prediction)],
    }
    text = f'No threshold on column "{score}" gives the decisions in "{prediction}".'
    return Question(text, answers)
