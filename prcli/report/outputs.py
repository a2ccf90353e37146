"""What each model said: scores, decisions, or both."""

from dataclasses import dataclass

import numpy as np

import prlib
from prcli.errors import Answers, InputError, Question, quoted
from prlib._inputs import Array

from . import doubts, values
from .actual import NO_ANSWER, Actual, answers_of, holds_scores, spellings, which_is_positive
from .class_columns import class_columns, class_of, probabilities_in
from .options import Options
from .roles import Columns, which
from .table import Column

RIGHT_OR_WRONG = ["right", "wrong"]


@dataclass(frozen=True)
class Model:
    """For each row a score and a flag; or, without a positive class, scores and a class."""

    name: str
    scores: Array | None = None
    decisions: Array | None = None

    def taken(self, rows: Array) -> "Model":
        return Model(
            self.name, *(None if a is None else a[rows] for a in (self.scores, self.decisions))
        )

    def is_right(self, actual: Array, classes: list[str] | None) -> Array:
        """Before there is a threshold, scores are cut so as to flag as many as are positive."""
        if self.scores is None:
            return np.asarray(self.decisions == actual)
        if classes:
            return np.asarray(prlib.predict_class(self.scores, classes) == actual)
        return np.asarray((self.scores >= np.quantile(self.scores, 1 - actual.mean())) == actual)


@dataclass(frozen=True)
class Outputs:
    models: list[Model]
    reading: list[str]  # what was taken for what
    classes: list[str] | None = None  # if there is no positive class; in the order of the scores


def marks_of(columns: Columns, options: Options) -> tuple[Actual, Outputs]:
    """Where the file says only whether each answer was right, every actual class is "right"."""
    if not 0 < len(options.score) < 3 or options.cuts:
        right, score = options.called("right"), options.called("score")
        raise InputError(
            f"{right} needs a {score} for each of one or two models, and no threshold."
        )
    found, key = Outputs([], [], RIGHT_OR_WRONG), values.class_key(options.right or "")
    for column in map(columns.take, options.score):
        marks = values.classes(column, spellings(options))
        others = [name for own, name in marks.names.items() if own not in (key, NO_ANSWER)]
        is_said = "*" in spellings(options) and key in marks.names
        if (others[1:] or marks.names.keys() & values.MISSING) and not is_said:
            wrong = [("spelling", f"{name}={NO_ANSWER}") for name in others[:20]]
            raise Question(
                f'Besides {options.right!r}, column "{column.name}" has {quoted(others)}. Leave '
                f"out any rows that are no answers, with {options.called('where')}.",
                {"If they are all answers, and earn nothing": wrong},
            )
        found.models.append(Model(column.name, None, np.where(marks.rows_of(key), *RIGHT_OR_WRONG)))
        found.reading.append(f'Column "{column.name}" says whether each answer was right.')
    return Actual("", values.Classes({"right": "right"}, 0 * marks.codes), None), found


def outputs_of(columns: Columns, actual: Actual, options: Options) -> Outputs:
    by_class = class_columns(columns, actual, options)
    own = [options.prediction] if options.prediction else columns.called("prediction", options)
    if not own and not options.score:
        doubts.ask_about_second_labels(columns, actual, options)
    if len(by_class) > 2 and actual.positive is None:
        return _of_every_class(columns, by_class, own, actual, options)
    if by_class:
        return _of_one_column(columns, by_class, own, actual, options)
    chosen = _chosen(columns, own, actual, options)
    is_scored = [holds_scores(column, actual, options) for column in chosen]
    beside = [name for name in own if len(chosen) == 1 and columns.get(name) is not chosen[0]]
    if beside and not is_scored[0] and not options.score:
        raise doubts.which_output([*beside, chosen[0].name], columns, actual)
    doubts.ask_about_marks(chosen, actual, options)
    doubts.ask_about_other_classes([*own, *(c.name for c in chosen)], columns, actual, options)
    if actual.positive is None and not any(is_scored):
        return _of_predicted_classes(chosen, actual, options)
    if (
        actual.positive is None
        and len(actual.classes.names) > 2
        and len(own) == 1
        and not options.score
    ):
        columns.used.discard(chosen[0].name)  # one score cannot speak for many classes
        if not holds_scores(column := columns.take(own[0]), actual, options):
            return _of_predicted_classes([column], actual, options)
    if actual.positive is None:
        raise which_is_positive(actual)
    found = Outputs([], [])
    for column, are_scores in zip(chosen, is_scored):
        if are_scores:
            scores = _scores_in(column, columns, actual, options, found.reading)
            found.models.append(
                _with_decisions(
                    column.name, scores, beside, columns, actual, options, found.reading
                )
            )
        else:
            found.models.append(
                Model(column.name, None, _flags(column, actual, options, found.reading))
            )
    return found


def _chosen(columns: Columns, own: list[str], actual: Actual, options: Options) -> list[Column]:
    """One column for each model."""
    if len(options.score) > 2:
        raise InputError(f"Give {options.called('score')} for two models, or for every class.")
    given = list(dict.fromkeys([*options.score, *filter(None, [options.confidence])]))
    scored = given or columns.called("score", options)
    scored = scored or [n for n in columns.free(options) if class_of(n, actual) is not None]
    if len(scored) > (2 if options.score else 1) or (not scored and len(own) != 1):
        raise doubts.which_output(scored or own or columns.free(options), columns, actual)
    chosen = [columns.take(name) for name in scored or own]
    if len({actual.column, *(own.name for own in chosen)}) <= max(len(chosen), len(options.score)):
        raise InputError("The same column is given twice.")
    return chosen


def _of_predicted_classes(chosen: list[Column], actual: Actual, options: Options) -> Outputs:
    if options.cuts:
        raise which_is_positive(actual)
    answers = {column.name: answers_of(column, actual, options) for column in chosen}
    names = [name for own in (actual.classes, *answers.values()) for name in own.names.values()]
    reading = [f'The predicted class is in column "{name}".' for name in answers]
    models = [Model(name, None, own.labels) for name, own in answers.items()]
    return Outputs(models, reading, list(dict.fromkeys(names)))


def _of_every_class(
    columns: Columns, by_class: dict[str, str], own: list[str], actual: Actual, options: Options
) -> Outputs:
    if options.cuts:
        raise which_is_positive(actual)
    scores, reading = probabilities_in(columns, by_class, actual, options)
    names = [actual.classes.names.get(key, key) for key in by_class]
    for column in map(columns.take, own):
        said = answers_of(column, actual, options).labels
        place = {name: k for k, name in enumerate(names)}
        places = np.array([place.get(name, -1) for name in said])
        if differ := np.sum(
            (places < 0) | (scores[np.arange(len(said)), places] < scores.max(axis=1))
        ):
            answers: Answers = {
                "To judge those predictions": [("score", column.name)],
                "To judge the scores": [("ignore", column.name)],
            }
            text = f'In {differ:,} rows, "{column.name}" is not the class with the highest score.'
            raise Question(text, answers)
    return Outputs([Model("the model", scores)], [reading], names)


def _of_one_column(
    columns: Columns, by_class: dict[str, str], own: list[str], actual: Actual, options: Options
) -> Outputs:
    if actual.positive is None or actual.positive not in by_class:
        raise which_is_positive(actual)
    scores, said = probabilities_in(columns, by_class, actual, options)
    reading, name = [said], by_class[actual.positive]
    scores = scores[:, list(by_class).index(actual.positive)]
    return Outputs([_with_decisions(name, scores, own, columns, actual, options, reading)], reading)


def _scores_in(
    column: Column, columns: Columns, actual: Actual, options: Options, reading: list[str]
) -> Array:
    """As the scores of the positive class."""
    scores, names = values.numbers(column), actual.classes.names
    doubts.ask_about_a_code(column, scores, options)
    if options.confidence:
        reading.append(f'Column "{column.name}" is the confidence in the predicted class.')
        return scores
    doubts.ask_about_confidence(column.name, scores, columns, actual, options)
    whose = class_of(column.name, actual) or ("1" if names.keys() == {"0", "1"} else None)
    if options.scores_for is not None:
        whose = values.class_key(options.scores_for)
    elif whose not in (None, actual.positive) or _run_backwards(scores, actual):
        answers: Answers = {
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
    is_positive = actual.classes.rows_of(actual.positive or "")
    auc = prlib.roc_auc(is_positive, scores)
    return auc == 0 or (auc < 0.5 and prlib.auc_interval(is_positive, scores).high < 0.5)


def _flags(column: Column, actual: Actual, options: Options, reading: list[str]) -> Array:
    """A row without an answer is a miss if it is positive, and a false alarm if it is not."""
    assert actual.positive is not None
    answers = answers_of(column, actual, options)
    flagged = answers.rows_of(actual.positive)
    reading.append(f'The model\'s own decisions are in column "{column.name}".')
    if NO_ANSWER not in actual.classes.names and (silent := answers.rows_of(NO_ANSWER)).any():
        flagged[silent] = ~actual.classes.rows_of(actual.positive)[silent]
        reading.append(
            f"Its {silent.sum():,} rows without an answer count as misses or false alarms."
        )
    return flagged


def _with_decisions(
    name: str,
    scores: Array,
    beside: list[str],
    columns: Columns,
    actual: Actual,
    options: Options,
    reading: list[str],
) -> Model:
    """The model's own decisions give the counts, unless the reader cuts the scores anew."""
    if options.confidence and (len(beside) != 1 or len(actual.classes.names) > 2):
        needed = options.called("prediction")
        raise InputError(f"{options.called('confidence')} needs two classes, and a {needed}.")
    if not beside:
        return Model(name, scores)
    if len(beside) > 1:
        raise which(
            f'Which column holds the decisions that go with "{name}"?', "prediction", beside
        )
    column = columns.take(beside[0])
    if holds_scores(column, actual, Options(spelling=options.spelling)):
        columns.used.discard(column.name)
        if options.score:
            return Model(name, scores)
        raise which("Which column holds the model's scores?", "score", [name, column.name])
    said: list[str] = []
    flagged = _flags(column, actual, options, said)
    if options.confidence:
        scores = np.where(flagged, scores, 1 - scores).round(15)
    elif not options.prediction and scores[flagged].min(initial=np.inf) < scores[~flagged].max(
        initial=-np.inf
    ):
        raise doubts.about_disagreement(name, column.name)
    reading += [] if options.cuts else said
    return Model(name, scores, None if options.cuts else flagged)
