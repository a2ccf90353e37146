"""A result is of the code beside it or is marked, and no code keeps a reader waiting."""

import pytest
from playwright.sync_api import expect

from tests.exercises.answers import SETS
from tests.site.accessibility import assert_accessible
from tests.site.acting import check, edit_cell, editor, outcome, press, run_cell, task

RIGHT = {own.id: own.other_answer for own in SETS[3].tasks}
WITH_HELPER = f"{RIGHT['3.3']}\ndef helper(): return 1"
USES_HELPER = f"helper()\n{RIGHT['3.6']}"
ENDLESS = "import itertools\nfor n in itertools.count(): pass"


@pytest.fixture
def chapter_five(new_page, address):
    page = new_page()
    page.goto(f"{address}book/chapters/05_thresholds.html")
    return page


def test_restoring_a_cell_brings_back_the_outputs_below_it(chapter_five, axe):
    cells = chapter_five.locator("[data-run]")
    costs = cells.filter(has_text="def cost(").first
    later = cells.filter(has_text="def on_test(")
    shown, mark = later.locator(".cell_output:visible"), later.locator(".output-mark")
    edit_cell(costs, costs.locator("pre").first.text_content().replace("100", "300"))
    expect(mark).to_contain_text("before you changed a cell above")
    assert "after your edits" in run_cell(later)
    expect(mark).to_be_hidden()
    expect(shown).not_to_contain_text("£9,500")
    editor(costs, "setValue", editor(costs, "getValue").replace("300", "500"))
    expect(mark).to_be_visible()
    assert_accessible(chapter_five, axe)
    press(costs, "Restore")
    expect(shown).to_contain_text("£9,500")
    expect(chapter_five.locator(".output-mark:visible, .status[data-state]")).to_have_count(0)


def test_an_edit_that_sets_a_new_name_marks_the_outputs_below_it(chapter_five):
    cells = chapter_five.locator("[data-run]")
    edit_cell(cells.filter(has_text="def on_test("), "anything = 1")
    expect(chapter_five.locator(".cell:has(.cell_output > *)").last).to_contain_text("you changed")
    expect(cells.first.locator(".output-mark")).to_be_hidden()


@pytest.mark.parametrize(
    ("fault", "error"), [("x = (", "SyntaxError"), ("fn_cost = 1 / 0", "ZeroDivisionError")]
)
def test_the_cell_at_fault_is_named_and_linked(chapter_five, fault, error):
    cells = chapter_five.locator("[data-run]")
    costs, later = cells.filter(has_text="def cost(").first, cells.last
    edit_cell(costs, f"fn_cost = 1\n{fault}")
    assert f"A cell above stopped at line 2. {error}" in run_cell(later, "fn_cost")
    later.get_by_role("link", name="Go to that cell").click()
    expect(costs).to_be_in_viewport()


def test_a_double_click_runs_a_cell(chapter_five):
    cell = chapter_five.locator("[data-run]").first
    cell.get_by_role("button", name="Run").dblclick()
    assert outcome(cell) == "Ran in your browser."


def test_a_task_has_one_state_when_an_answer_that_it_uses_comes_back(set_three):
    helper, user = task(set_three, "3.3"), task(set_three, "3.6")
    assert "is right" in check(helper, WITH_HELPER) and "is right" in check(user, USES_HELPER)
    press(helper, "Reset")
    assert "Your answer to 3.3 has changed" in outcome(user)
    assert "NameError" in check(user)
    press(helper, "Undo")
    expect(user).to_have_attribute("data-done", "")
    assert outcome(user) == ""
    editor(helper, "setValue", "def helper(:")
    assert "answer to 3.3 has that name, but does not run" in check(user)
    editor(user, "setValue", "x = 1")
    assert outcome(user).startswith("Your answer has changed") and "NameError" in outcome(user)


def test_an_answer_that_breaks_another_is_named(set_three):
    editor(task(set_three, "3.1"), "setValue", "sum = 3")
    said = check(task(set_three, "3.2"), "def precision(y, p): return sum(y * p) / sum(p)")
    assert "It uses sum from your answer to 3.1" in said


def test_checking_again_after_an_edit_checks_the_new_code(set_three):
    root = task(set_three, "3.2")
    editor(root, "setValue", ENDLESS)
    press(root, "Check")
    assert check(root, RIGHT["3.2"]) == "3.2 is right."


def test_each_check_starts_clean(set_three):
    root = task(set_three, "3.2")
    right = """import numpy as np, statistics
np.random.seed(len(str(np.array(1 / 3))) + statistics.mean([1]))
assert repr(np.array([1 / 3])) == "array([0.33333333])" and not hasattr(prlib, "mine")
assert prlib.confusion_counts([1, 0], [1, 1]).n == 2 and prlib.precision([1, 0], [1, 1]) == 0.5
"""
    for slip in (
        "import numpy as np, statistics\nnp.random.seed = 0\nstatistics.mean = 3",
        "prlib.precision = 0.75",
        "prlib.mine = 1; del prlib.confusion_counts",
        "prlib.Counts.n = 0",
        "import numpy as np\nnp.set_printoptions(precision=1)",
        "import builtins\nbuiltins.len = builtins.vars = 3",
    ):
        assert "is right" not in check(root, slip)
        assert check(root, right + RIGHT["3.2"]) == "3.2 is right.", slip


def test_an_endless_loop_can_be_stopped_and_holds_up_no_other_task(set_three):
    looping, user, other = (task(set_three, name) for name in ("3.3", "3.6", "3.4"))
    assert "is right" in check(looping, WITH_HELPER) and "is right" in check(user, USES_HELPER)
    editor(looping, "setValue", f"{ENDLESS}\n{WITH_HELPER}")
    assert "is right" in check(other, RIGHT["3.4"]) and "has changed" in outcome(user)
    for root in (looping, user):
        press(root, "Check")
    assert "is right" in check(other)
    for root in (looping, user):
        expect(root.locator(".status")).to_have_attribute("data-state", "busy")
        press(root, "Stop")
        assert outcome(root) == "Stopped."


def test_any_endless_loop_meets_the_one_limit(set_three):
    roots = [task(set_three, name) for name in ("3.2", "3.3")]
    for root, loop in zip(roots, (ENDLESS, "while True: pass")):
        editor(root, "setValue", loop)
    press(set_three, "Check all")
    assert all("stopped after 60 seconds" in outcome(root) for root in roots)


def test_advice_on_quotes_and_on_checking_nothing(set_three):
    press(set_three, "Check all")
    assert "nothing to check" in outcome(set_three.locator(".tasks-header"))
    root, (name,) = task(set_three, "3.4"), SETS[3].tasks[3].key.names
    assert "straight quotes" in check(root, f"{name} = “c”")
    assert f'in quotes: {name} = "c"' in check(root, f"{name} = c")
    assert f"must be called {name}" in check(root, '"c"')
    assert "quotes" not in check(root, f"{name} = mine")
