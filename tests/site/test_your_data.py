"""`prlib report` in the page."""

import numpy as np
import pytest
from playwright.sync_api import expect

from prlib.cli import main
from tests.site.accessibility import assert_accessible
from tests.site.acting import choose, downloaded, outcome


@pytest.fixture
def page(new_page, address):
    page = new_page(375)
    page.goto(f"{address}book/appendix/your_data.html")
    return page


def predictions(rows):
    rng = np.random.default_rng(0)
    is_ill = rng.random(rows) < 0.1
    risk = 1 / (1 + np.exp(2 - is_ill - rng.normal(size=rows)))
    lines = (
        f"{'<i>ill' if y else 'well'};{p:.4f};{n // 3}"
        for n, (y, p) in enumerate(zip(is_ill, risk))
    )
    return "\r\n".join(["état;risk;patient", *lines]).replace(".", ",").encode("cp1252")


def report(page):
    page.get_by_role("button", name="Make the report").click()
    return outcome(page)


def test_a_file_gives_the_commands_page_and_goes_nowhere(page, axe, tmp_path):
    requests = []
    page.context.on("request", lambda request: requests.append(request))
    choose(page, "Choose a file", "a.csv", data := predictions(300))
    page.locator("select[name=label]").select_option("état", timeout=120_000)
    page.locator("select[name=score]").select_option("risk")
    assert "with “Positive”" in report(page)
    page.locator("[name=positive]").fill("<i>ill")
    assert "ready" in report(page)
    expect(page.locator(".warnings a[href*='13_cross']")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert_accessible(page, axe)

    page.get_by_role("slider").press("ArrowLeft")
    page.get_by_role("button", name="Report at this threshold").click()
    outcome(page)
    (tmp_path / "a.csv").write_bytes(data)
    options = ["--label", "état", "--score", "risk", "--positive", "<i>ill", "--threshold", "0.49"]
    main(["report", str(tmp_path / "a.csv"), *options, "--out", str(tmp_path / "a.html")])
    commands = (tmp_path / "a.html").read_text("utf-8")
    assert "as --cluster" in commands
    pages = downloaded(page, "Download the report").decode()
    assert pages == commands.replace("--cluster", "“Cluster”")
    assert {(own.method, "/_static/" in own.url) for own in requests} == {("GET", True)}

    choose(page, "Choose a file", "b.csv", b"label,score\n1,0.5\n0,n/a")
    expect(page.locator("article form")).to_contain_text("b.csv")
    assert 'Line 3, column "score"' in report(page)
    page.get_by_role("button", name="Try a sample").click()
    expect(page.locator(".prlib-report")).to_contain_text("TN 9,644", timeout=120_000)


def test_the_page_answers_while_it_works_on_a_large_file(page):
    data = predictions(100_000).replace(b"<i>ill", b"1").replace(b"well", b"0")
    choose(page, "Choose a file", "large.csv", data.replace("état".encode("cp1252"), b"label"))
    page.get_by_role("button", name="Make the report").click(timeout=120_000)
    page.get_by_role("button", name="Stop").click()
    assert outcome(page) == "Stopped."
    assert "ready" in report(page)
    expect(page.locator(".prlib-report")).to_contain_text("100,000 examples")
