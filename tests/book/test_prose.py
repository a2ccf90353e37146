"""A decimal or a percentage in the text must be one that the notebook's code or outputs hold."""

import re
from decimal import Decimal

import pytest

from tests.notebooks import WITH_OUTPUTS, alt_text, cells, name, prose

NUMBER = re.compile(r"(?<![\w.])((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)(e-?\d+)?(\s?\\?%)?")
NOT_A_CLAIM = re.compile(r"\]\([^)]*\)|```.*?```|[Tt]asks? \d+\.\d+", re.S)


def numbers(text):
    """Each number as written, its value, and half a unit of its last digit."""
    for match in NUMBER.finditer(text):
        value = Decimal(match[1].replace(",", "") + (match[2] or ""))
        value = value.scaleb(-2) if match[3] else value
        yield match[0], value, Decimal("0.5").scaleb(value.as_tuple().exponent)


def unsupported(text, evidence):
    known = {value for _, value, _ in numbers(evidence)}
    return [
        written
        for written, value, slack in numbers(NOT_A_CLAIM.sub("", text))
        if ("." in written or "%" in written) and not any(abs(value - k) <= slack for k in known)
    ]


def evidence_in(path):
    """The code without its comments and long strings, which are prose too, and printed output."""
    parts = []
    for cell in cells(path, "code"):
        parts.append(re.sub(r'#.*|(?<!f)"[A-Z][^"\n]{24,}"', "", cell["source"]))
        for output in cell["outputs"]:
            if "image/png" not in output.get("data", {}):
                parts.append("".join(output.get("text") or output["data"].get("text/plain", "")))
    return "\n".join(parts)


@pytest.mark.parametrize("path", WITH_OUTPUTS, ids=name)
def test_numbers_in_the_text_come_from_the_code(path):
    code = cells(path, "code")
    titles = [title for c in code for title in re.findall(r'(?<!f)"[A-Z][^"\n]{24,}"', c["source"])]
    text = "\n".join([prose(path), *map(alt_text, code), *titles])
    assert unsupported(text, evidence_in(path)) == []


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("recall is 0.667, or 66.7%, about 0.67 or 67%", []),
        ("recall is 0.666", ["0.666"]),
        ("precision is 0.68, or 81%", ["0.68", "81%"]),
        (r"$97.3\%$ and 1,204.5, see [task 3.2](../1.5.html)", []),
    ],
)
def test_the_rule_itself(text, faults):
    assert unsupported(text, "0.66667 0.8 97.25% 1204.5") == faults
