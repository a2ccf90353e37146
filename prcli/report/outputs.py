"""What each model said: scores, decisions, or both."""

from dataclasses import dataclass
from itertools import repeat

import numpy as np

import prlib
from prcli.errors import InputError, Question, quoted, which
from prlib._inputs import Array

from . import doubts, values
from .actual import (
    NO_ANSWER,
    Actual,
    answers_of,
    holds_scores,
    meaning,
    spellings,
    which_is_positive,
)
from .class_columns import class_columns, class_of, probabilities_in
from .columns import Columns
from .options import Options
from .table import Column

RIGHT_OR_WRONG = ["right", "wrong"]


@dataclass(frozen=True)
class Model:
    """For each row a score and a flag; or, without a positive class, scores and a class."""

    name: str
    scores: Array | None = None
    decisions: Array | None = None

    def taken(self, rows: Array) -> "Model":
        parts = self.scores, self.decisions
        return Model(self.name, *(None if own is None else own[rows] for own in parts))

    def is_right(self, actual: Array, classes: list[str] | None) -> Array:
        """Before there is a threshold, scores are cut so as to flag as many as are positive."""
        if self.scores is None:
            return np.asarray(self.decisions == actual)
        if classes:
            return np.asarray(prlib.predict_class(self.scores, classes) == actual)
        return np.asarray((self.scores >= np.quantile(self.scores, 1 - actual.mean())) == actual)


# The models; and if there is no positive class, all the classes, in the order of the scores.
Outputs = tuple[list[Model], list[str] | None]


def marks_of(columns: Columns) -> tuple[Actual, Outputs]:
    """Where the file says only whether each answer was right, every actual class is "right"."""
    options, models = columns.options, []
    right, score, where = map(options.called, ("right", "score", "where"))
    if not 0 < len(options.score) < 3 or options.cuts:
        raise InputError(f"{right} needs a {score} for each of 1 or 2 models, and no threshold.")
    key = values.class_key(options.right or "")
    for column in map(columns.take, options.score):
        marks = values.classes(column, spellings(options))
        others = [name for own, name in marks.names.items() if own not in (key, NO_ANSWER)]
        is_said = "*" in spellings(options) and key in marks.names
        if (others[1:] or marks.names.keys() & values.MISSING) and not is_said:
            wrong = meaning(others[:20], repeat(NO_ANSWER))
            raise Question(
                f'Besides {options.right!r}, column "{column.name}" has {quoted(others)}. Leave '
                f"out any rows that are no answers, with {where}.",
                {"If they are all answers, and earn nothing": wrong},
            )
        models.append(Model(column.name, None, np.where(marks.rows_of(key), *RIGHT_OR_WRONG)))
        columns.reading.append(f'Column "{column.name}" says whether each answer was right.')
    actual = Actual("", values.Classes({"right": "right"}, 0 * marks.codes), None)
    return actual, (models, RIGHT_OR_WRONG)


def outputs_of(columns: Columns, actual: Actual) -> Outputs:
    options, by_class = columns.options, class_columns(columns, actual)
    own = [options.prediction] if options.prediction else columns.called("prediction")
    if not own and not options.score:
        doubts.ask_about_second_labels(columns, actual)
    if len(by_class) > 2 and actual.positive is None and not options.cuts:
        return _of_every_class(columns, by_class, own, actual)
    if by_class:
        if actual.positive is None or actual.positive not in by_class:
            raise which_is_positive(actual)
        place = list(by_class).index(actual.positive)
        scores = probabilities_in(columns, by_class, actual)[:, place]
        return [_with_decisions(by_class[actual.positive], scores, own, columns, actual)], None
    first, *others = chosen = _chosen(columns, own, actual)
    scored = [column.name for column in chosen if holds_scores(column, actual, options)]
    beside = [name for name in own if not others and columns.get(name).name != first.name]
    if beside and not scored and not options.score:
        raise doubts.which_output([*beside, first.name], columns, actual)
    doubts.ask_about_marks(chosen, columns, actual)
    doubts.ask_about_other_classes([*own, *(column.name for column in chosen)], columns, actual)
    if actual.positive is not None:
        return [_model(c, c.name in scored, beside, columns, actual) for c in chosen], None
    if scored and len(actual.classes.names) > 2 and len(own) == 1 and not options.score:
        columns.used.discard(first.name)  # one score cannot speak for many classes
        chosen = [columns.take(own[0])]
        scored = own if holds_scores(chosen[0], actual, options) else []
    if options.cuts or scored:
        raise which_is_positive(actual)
    answers = {column.name: answers_of(column, actual, options) for column in chosen}
    names = [name for own in (actual.classes, *answers.values()) for name in own.names.values()]
    columns.reading += [f'The predicted class is in column "{name}".' for name in answers]
    return [Model(n, None, own.labels) for n, own in answers.items()], list(dict.fromkeys(names))


def _chosen(columns: Columns, own: list[str], actual: Actual) -> list[Column]:
    """One column for each model."""
    options = columns.options
    if len(options.score) > 2:
        raise InputError(f"Give {options.called('score')} for two models, or for every class.")
    given = list(dict.fromkeys([*options.score, *filter(None, [options.confidence])]))
    scored = given or columns.called("score")
    scored = scored or [name for name in columns.free() if class_of(name, actual) is not None]
    if len(scored) > (2 if options.score else 1) or (not scored and len(own) != 1):
        raise doubts.which_output(scored or own or columns.free(), columns, actual)
    chosen = [columns.take(name) for name in scored or own]
    if len({actual.column, *(own.name for own in chosen)}) <= max(len(chosen), len(options.score)):
        raise InputError("The same column is given twice.")
    return chosen


def _of_every_class(
    columns: Columns, by_class: dict[str, str], own: list[str], actual: Actual
) -> Outputs:
    scores = probabilities_in(columns, by_class, actual)
    places = {actual.classes.names.get(key, key): place for place, key in enumerate(by_class)}
    for column in map(columns.take, own):
        labels = answers_of(column, actual, columns.options).labels
        said = np.array([places.get(name, -1) for name in labels])
        if differ := np.sum((said < 0) | (scores[np.arange(len(said)), said] < scores.max(axis=1))):
            ways = {"To judge those predictions": "score", "To judge the scores": "ignore"}
            text = f'In {differ:,} rows, "{column.name}" is not the class with the highest score.'
            raise Question(text, {when: [(way, column.name)] for when, way in ways.items()})
    return [Model("the model", scores)], list(places)


def _model(
    column: Column, is_scored: bool, beside: list[str], columns: Columns, actual: Actual
) -> Model:
    if not is_scored:
        return Model(column.name, None, _flags(column, actual, columns.options, columns.reading))
    scores = _scores_in(column, columns, actual)
    return _with_decisions(column.name, scores, beside, columns, actual)


def _scores_in(column: Column, columns: Columns, actual: Actual) -> Array:
    """As the scores of the positive class."""
    scores, names = values.numbers(column), actual.classes.names
    options, reading = columns.options, columns.reading
    doubts.ask_about_a_code(column, scores, options)
    if options.confidence:
        reading.append(f'Column "{column.name}" is the confidence in the predicted class.')
        return scores
    doubts.ask_about_confidence(column.name, scores, columns, actual)
    whose = class_of(column.name, actual) or ("1" if names.keys() == {"0", "1"} else None)
    if options.scores_for is not None:
        whose = values.class_key(options.scores_for)
    elif whose not in (None, actual.positive) or _run_backwards(scores, actual):
        answers = {
            f'If high means "{names[key]}"': [("scores_for", names[key])]
            for key in sorted(names, key=lambda key: key == actual.positive)
            if len(names) == 2 or key in (whose, actual.positive)
        }
        raise Question(f'Whose scores are in column "{column.name}"?', answers)
    if whose in (None, actual.positive):
        reading.append(f'Column "{column.name}" holds scores.')
        return scores
    if whose not in names or len(names) > 2 or scores.min() < 0 or scores.max() > 1:
        raise InputError(
            f'The scores in "{column.name}" can be turned round only if they are probabilities of '
            f"one of two classes. Here the classes are {quoted(names.values())}."
        )
    reading.append(f'The scores are 1 minus column "{column.name}", which is for "{names[whose]}".')
    return (1 - scores).round(15)


def _run_backwards(scores: Array, actual: Actual) -> bool:
    """Do the negatives clearly outscore the positives?"""
    is_positive = actual.classes.rows_of(actual.positive)
    auc = prlib.roc_auc(is_positive, scores)
    return auc == 0 or (auc < 0.5 and prlib.auc_interval(is_positive, scores).high < 0.5)


def _flags(column: Column, actual: Actual, options: Options, reading: list[str]) -> Array:
    """A row without an answer is a miss if it is positive, and a false alarm if it is not."""
    answers = answers_of(column, actual, options)
    flagged, silent = answers.rows_of(actual.positive), answers.rows_of(NO_ANSWER)
    reading.append(f'The model\'s own decisions are in column "{column.name}".')
    if NO_ANSWER not in actual.classes.names and (count := silent.sum()):
        flagged[silent] = ~actual.classes.rows_of(actual.positive)[silent]
        reading.append(f"Its {count:,} rows without an answer count as misses or false alarms.")
    return flagged


def _with_decisions(
    name: str, scores: Array, beside: list[str], columns: Columns, actual: Actual
) -> Model:
    """The model's own decisions give the counts, unless the reader cuts the scores anew."""
    options = columns.options
    if options.confidence and (len(beside) != 1 or len(actual.classes.names) > 2):
        needed = options.called("prediction")
        raise InputError(f"{options.called('confidence')} needs two classes, and a {needed}.")
    if not beside:
        return Model(name, scores)
    if len(beside) > 1:
        text = f'Which column holds the decisions that go with "{name}"?'
        raise which(text, "prediction", beside)
    if holds_scores(column := columns.get(beside[0]), actual, Options(spelling=options.spelling)):
        if options.score:
            return Model(name, scores)
        raise which("Which column holds the model's scores?", "score", [name, column.name])
    reading = [] if options.cuts else columns.reading
    flagged = _flags(columns.take(column.name), actual, options, reading)
    is_one_cut = scores[flagged].min(initial=np.inf) >= scores[~flagged].max(initial=-np.inf)
    if options.confidence:
        scores = np.where(flagged, scores, 1 - scores).round(15)
    elif not (options.prediction or is_one_cut):
        raise doubts.about_disagreement(name, column.name)
    return Model(name, scores, None if options.cuts else flagged)
