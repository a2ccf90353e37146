"""`who.csv` is saved again with all that the instructor typed in it."""

import csv
import io

import pytest

from prcli.course.collect.gradebook import read_gradebook
from prcli.course.export.who import HEADER, WhoFile
from prcli.course.results import Origin, Results, Submission, Work
from prcli.errors import InputError
from tests.grader.classroom import save
from tests.grader.test_gradebook import saved

BOOK = b"Student,ID,A (1)\nPoints Possible,,2\nAna Ruiz,101,\nBen Ode,102,\n"
ALIKE, NOBODY = "the names are alike", "its name fits nobody"
ANSWERED = ["Ben Ode final", "102", "yes", ALIKE]
PROPOSED = ["Ana Ruiz", "Ana Ruiz (101)", "", ALIKE]  # it now fits by itself


@pytest.fixture
def who(tmp_path):
    """Reads the file. "homework" needs a row, so that saving has something to add."""
    book = read_gradebook(save(tmp_path / "book.csv", BOOK), None)
    names = ("Ana Ruiz", "Ben Ode final", "homework")
    work = {name: Submission(name, Origin(), Work()) for name in names}
    results = Results("", "", "", 1, [], 2, work, gradebook=book)
    return lambda: WhoFile(tmp_path / "who.csv", results)


@pytest.fixture
def saved_again(tmp_path, who):
    """The rows, but for the one that was added."""

    def again(rows):
        path = save(tmp_path / "who.csv", saved(rows))
        who().save()
        first = path.read_bytes()
        who().save()
        assert path.read_bytes() == first
        *kept, added = csv.reader(io.StringIO(first.decode("utf-8-sig"), newline=""))
        assert list(filter(None, added)) == ["homework", NOBODY]
        return kept

    return again


@pytest.mark.parametrize(
    "rows",
    [
        [["Week 3", "ask Jo"], [], HEADER, ANSWERED],
        [[*HEADER, "", ""], [*ANSWERED, "one", "two"]],
        [[*HEADER, "note", "Note"], [*ANSWERED, "one", "two"]],
        [HEADER, [*ANSWERED, "beyond the header"]],
        [["Submission", "STUDENT", "Confirmed", "Why", "Asked by TA"], [*ANSWERED, "Jo"]],
        [[*HEADER, "note"], [*PROPOSED, "she wrote on Monday"], [*ANSWERED, ""]],
        [HEADER, ["Ana Ruiz", "102", "", ALIKE], ANSWERED],
        [HEADER, ["", "", "", "", "chase Hal"], ANSWERED],
    ],
    ids=["above", "untitled", "like-titled", "wide", "case", "settled", "typed over", "note"],
)
def test_what_was_typed_stays(saved_again, rows):
    assert saved_again(rows) == rows


def test_a_column_of_reasons_is_added_beyond_the_notes(saved_again):
    row = [*ANSWERED[:3], "a note"]
    assert saved_again([HEADER[:3], row]) == [[*HEADER[:3], "", "why"], row]


def test_a_settled_proposal_goes_if_nothing_was_typed_in_it(saved_again):
    assert saved_again([HEADER, PROPOSED, ANSWERED]) == [HEADER, ANSWERED]


@pytest.mark.parametrize("before", ["", "yes"])
def test_a_no_counts_in_a_row_that_was_kept_from_a_draft(saved_again, who, before):
    draft = [*PROPOSED[:2], before, "Moodle says that it is a draft", "a note"]
    rows = saved_again([[*HEADER, "note"], draft, ANSWERED])
    rows[1][2] = "no"
    assert saved_again(rows) == rows and who().matches["Ana Ruiz"].is_refused


def test_an_emptied_file_is_not_taken_for_a_new_one(tmp_path, who):
    save(tmp_path / "who.csv", b"\r\n")
    with pytest.raises(InputError, match="needs the header row"):
        who()


def test_a_proposal_lapses_with_its_no(tmp_path, saved_again, who):
    saved_again([HEADER, ["Ben Ode final", "Ben Ode (102)", "no", ALIKE]])
    file = who()
    file.forget_a_no("Ben Ode final")
    file.save()
    assert not who().matches["Ben Ode final"].is_refused
    assert "Ben Ode" not in (tmp_path / "who.csv").read_text("utf-8")
