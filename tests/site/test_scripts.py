"""How the site's modules load, and what a reader is told when they do not."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.site.acting import check, task

SET = "book/exercises/01_accuracy.html"
PAGES = (
    "book/intro.html",
    "book/chapters/01_accuracy.html",
    SET,
    "book/appendix/practice.html",
    "book/appendix/your_data.html",
    "search.html",
)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_opened_as_a_file_says_how_to_serve_it(browser, site, name):
    with browser.new_page() as page:
        page.goto((site / name).as_uri())
        expect(page.locator(".not-loaded")).to_contain_text("make serve")
        expect(page.locator(".not-loaded")).to_be_in_viewport()


def test_a_set_opened_as_a_file_can_still_be_read(browser, site):
    with browser.new_page() as page:
        page.goto((site / SET).as_uri())
        task(page, "1.1").get_by_text("Solution", exact=True).click()
        expect(task(page, "1.1").locator(".task-solution pre").first).to_be_visible()


def test_a_module_that_does_not_arrive_is_announced(browser, address):
    with browser.new_page() as page:
        page.route("**/verdict.js*", lambda route: route.abort())
        page.goto(address + SET)
        expect(page.locator(".not-loaded")).to_contain_text("Reload")


def test_a_check_loads_each_module_once_by_its_checksum_and_no_other_job(new_page, address):
    page, urls = new_page(), []
    page.context.on("request", lambda request: urls.append(urlsplit(request.url)))
    page.goto(address + SET)
    check(task(page, "1.1"))
    names = [url.path.rpartition("/_static/")[2] for url in urls]
    assert [name for name in names if "/" not in name and ".zip" in name] == [
        "prlib.zip",
        "answer.zip",
    ]
    for module in ("progress.js", "dom.js", "python-worker.js"):
        assert names.count(module) == 1 and urls[names.index(module)].query.startswith("v=")
    assert page.locator(".not-loaded").count() == 0
