"""Questions about a model's outputs. The likeliest answer comes first."""

from prcli.errors import Answers, Question
from prcli.files.cells import number
from prlib._inputs import Array

from . import values
from .actual import Actual
from .class_columns import possible_sets
from .options import Options
from .roles import Columns, bare, has_role, which


def which_output(names: list[str], columns: Columns, actual: Actual) -> Question:
    def unlikeliness(name: str) -> tuple[bool, bool]:
        others = [number(cell) for cell in columns.head[name] if not values.whole(cell)]
        return not others or None in others, not all(0 <= (x or 0) <= 1 for x in others)

    text = "Which column holds the model's scores, or its predicted class? Name two to compare."
    each = which(text, "score", sorted(names, key=unlikeliness)).answers
    return Question(text, possible_sets(names, actual) | each)


def _classes_in(name: str, columns: Columns) -> set[str]:
    return set(map(values.class_key, set(columns.head[name])))


def ask_about_second_labels(columns: Columns, actual: Actual, options: Options) -> None:
    """Many models call their answer "label", beside the true one."""
    for name in columns.called("label", options):
        if (
            bare(name) in ("label", "class")
            and _classes_in(name, columns) <= actual.classes.names.keys()
        ):
            answers = {"If it does": [("prediction", name)], "If it does not": [("ignore", name)]}
            raise Question(f'Does column "{name}" hold the model\'s predictions?', answers)


def ask_about_confidence(
    name: str, scores: Array, columns: Columns, actual: Actual, options: Options
) -> None:
    """The confidence in whichever class was predicted is never below an even share."""
    known = actual.classes.names
    if options.scores_for or scores.min() < 1 / max(len(known), 2) or scores.max() > 1:
        return
    names = [columns.get(options.prediction).name] if options.prediction else columns.free(options)
    answers: Answers = {}
    for own in sorted(names, key=lambda own: not has_role(own, "prediction")):
        said = _classes_in(own, columns)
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
