"""Tasks whose answer is a function."""

import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from inspect import signature
from random import Random
from types import FrameType
from typing import Any

from ._compare import as_arrays, has_nan, plain, same, show
from ._printed import Printed
from ._verdicts import Fault, Mistake

Case = tuple[Any, ...]

_LIBRARIES = ("prlib.metrics", "sklearn", "statsmodels", "torchmetrics")
_SIZES = (2, 3, 4, 5, 6, 8, 10, 13, 17, 24, 32, 45)


@dataclass(frozen=True)
class Raised:
    """What a call did when it returned nothing."""

    error: BaseException

    def __str__(self) -> str:
        message = " ".join(str(self.error).split())[:300]
        return f"{type(self.error).__name__}: {message.rstrip('.')}"


@dataclass(frozen=True)
class Function:
    """The answer must agree with `reference` on every one of `cases`, and on random inputs.

    A case is a tuple of arguments, in plain lists. `random_case(rng, size)` makes one of about
    that size. The fixed cases alone must tell each mistake from the others and from the reference.
    """

    name: str
    reference: Callable[..., Any]
    cases: Sequence[Case]
    random_case: Callable[[Random, int], Case]
    mistakes: Sequence[Mistake]
    from_scratch: bool = True
    tolerance: float = 1e-6

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)

    def judge(self, answers: Sequence[Any], seed: str) -> Fault | None:
        (answer,) = answers
        if not callable(answer):
            parameters = ", ".join(signature(self.reference).parameters)
            return Fault(f"{self.name} should be a function: def {self.name}({parameters}).")
        rng = Random(seed)
        cases = [*self.cases, *(self.random_case(rng, size) for size in _SIZES * 2)]
        expected = [plain(self.reference(*deepcopy(case))) for case in cases]

        # An answer may be written for lists or for arrays. Either is enough.
        attempts = []
        for inputs in (cases, [as_arrays(case) for case in cases]):
            printed = [Printed() for _ in inputs]
            results = [_call(answer, *pair) for pair in zip(inputs, printed)]
            faults = [i for i, pair in enumerate(zip(results, expected)) if not self._agree(*pair)]
            if not faults:
                self._echo(cases[0], printed[0])
                return self._refuse_libraries(answer, [inputs[0], inputs[-1]])
            attempts.append((results, faults, printed))
        results, faults, printed = min(attempts, key=lambda attempt: _badness(*attempt[:2]))

        if all(_raised(r, NotImplementedError) for r in results):
            return Fault(f"{self.name} still raises NotImplementedError.", blank=True)
        smallest = min(faults, key=lambda i: len(repr(cases[i])))
        self._echo(cases[smallest], printed[smallest])
        mistake = self._recognise([attempt[0] for attempt in attempts], cases, expected)
        evidence = self._evidence(cases[smallest], expected[smallest], results[smallest])
        errors = [r.error for r in (results[smallest], *results) if isinstance(r, Raised)]
        is_quoted = isinstance(results[smallest], Raised)
        return Fault(evidence, mistake, cause=next(iter(errors), None), quotes_cause=is_quoted)

    def _agree(self, a: Any, b: Any) -> bool:
        if isinstance(a, Raised) and isinstance(b, Raised):
            return type(a.error) is type(b.error)
        return not (isinstance(a, Raised) or isinstance(b, Raised)) and same(a, b, self.tolerance)

    def _recognise(
        self, attempts: list[list[Any]], cases: list[Case], expected: list[Any]
    ) -> Mistake | None:
        """The mistake that behaves like the answer: everywhere, or else wherever nothing is 0/0."""
        behaviours = [[_call(mistake.answer, case) for case in cases] for mistake in self.mistakes]
        for everywhere in (True, False):
            for mistake, behaviour in zip(self.mistakes, behaviours):
                telling = [
                    i
                    for i, pair in enumerate(zip(behaviour, expected))
                    if everywhere or not (has_nan(pair) or isinstance(pair[0], Raised))
                ]
                if all(self._agree(behaviour[i], expected[i]) for i in telling):
                    continue
                if any(all(self._agree(r[i], behaviour[i]) for i in telling) for r in attempts):
                    return mistake
        return None

    def _written(self, case: Case) -> str:
        return f"{self.name}({', '.join(show(plain(argument), None) for argument in case)})"

    def _echo(self, case: Case, printed: Printed) -> None:
        """What the answer printed in one call of the many: the one that the verdict quotes."""
        if text := printed.getvalue():
            print(f"{self._written(case)} printed:\n{text.rstrip()}")

    def _evidence(self, case: Case, expected: Any, result: Any) -> str:
        digits = 8 if same(result, expected, 0.001) else 3
        if isinstance(result, Raised):
            yours = f"raised {result}."
        elif result is None:
            yours = "gave None. Is a return missing?"
        else:
            yours = f"gave {show(result, digits)}."
        return f"{self._written(case)} should be {show(expected, digits)}, and yours {yours}"

    def _refuse_libraries(self, answer: Callable[..., Any], cases: list[Case]) -> Fault | None:
        if not self.from_scratch:
            return None
        used = set()

        def watch(frame: FrameType, event: str, argument: Any) -> None:
            module = frame.f_globals.get("__name__") or ""
            if module.startswith(_LIBRARIES):
                used.add(module.split(".")[0])

        before = sys.getprofile()
        sys.setprofile(watch)
        try:
            for case in cases:
                _call(answer, case)
        finally:
            sys.setprofile(before)
        if not used:
            return None
        return Fault(
            f"{self.name} gets the right values by calling {min(used)}. "
            "Write it from scratch, in plain Python or numpy."
        )


def _call(function: Callable[..., Any], case: Case, printed: Printed | None = None) -> Any:
    """The result on a private copy of the arguments, without the answer's prints and warnings."""
    try:
        with redirect_stdout(printed or Printed()), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return plain(function(*deepcopy(case)))
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        return Raised(error)


def _raised(result: Any, kind: type[BaseException]) -> bool:
    return isinstance(result, Raised) and isinstance(result.error, kind)


def _badness(results: list[Any], faults: list[int]) -> tuple[int, int]:
    """Least for the form of input that the answer was written for."""
    crashes = [r for r in results if isinstance(r, Raised) and not _raised(r, ZeroDivisionError)]
    return len(crashes), len(faults)
