"""New numbers in the page."""

from playwright.sync_api import expect

from book._ext.booksite.in_browser import variant
from tests.exercises.answers import SETS, TASKS, set_of
from tests.site.accessibility import assert_accessible
from tests.site.acting import call, check, editor, saved, task


def solve(place):
    return check(place, place.locator(".task-solution pre").first.text_content())


def test_another_one_and_then_the_practice_page(set_three, address, axe):
    page, root, usual = set_three, task(set_three, "3.1"), SETS[3].tasks[0]
    assert "is right" in check(root, usual.solution)
    before = saved(page, "task:3.1")
    root.get_by_role("button", name="Another one").click()
    place = page.locator(".variant").first
    expect(place.locator(".statement")).to_contain_text("welds")
    assert "not right" in check(place, usual.solution) and solve(place) == "3.1 is right."
    assert editor(root, "getValue") == usual.solution
    assert saved(page, "task:3.1") == before and before["passed"]
    check(task(page, "3.2"), "def precision(y, p):\n    return prlib.recall(y, p)")

    page.goto(f"{address}book/appendix/practice.html")
    assert page.locator(".practice label:has(:checked)").all_inner_texts() == [
        "3. Precision, recall and F1"
    ]
    page.get_by_role("button", name="Draw a task").click()
    expect(place.locator("h2")).to_contain_text("3.2", timeout=120_000)
    assert solve(place) == "3.2 is right." and saved(page, "mistake:3.2")["mistake"] is None
    page.get_by_role("button", name="Next task").click()
    expect(place.locator("h2")).not_to_contain_text("3.2")
    assert SETS[3].varies(place.locator("h2").inner_text().split()[0])
    assert_accessible(page, axe)


def test_a_variant_is_the_same_in_the_browser(set_three):
    for usual in (usual for usual in TASKS if set_of(usual).varies(usual.id)):
        for number in (1, 41, 999_999_999):
            shown = call(set_three, "variant", task_id=usual.id, number=number)
            assert shown == variant.run(usual.id, number)
        answer = set_of(usual).variant(usual.id, number).solution
        request = {"setup": shown["setup"], "check": shown["check"], "earlier": {}, "later": {}}
        assert call(set_three, "answer", answer=answer, **request)["state"] == "right"


def test_a_variants_links_and_tables_are_the_sites():
    text = "[a](../chapters/a.ipynb#b) [c](https://example.org/c.md) `](../d.md)`\n\n|e|\n|-|\n|f|"
    html = variant._html(text)
    assert 'href="../chapters/a.html#b"' in html and '<table class="table">' in html
    assert "example.org/c.md" in html and "../d.md" in html
