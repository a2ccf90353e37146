"""`prlib report` in the page."""

import gzip
import io

import numpy as np
import pandas as pd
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


def go_on(page, likeliest):
    assert likeliest in outcome(page)
    expect(page.get_by_role("radio", name=likeliest)).to_be_checked()
    page.get_by_role("button", name="Go on").click()


def plain(rows):
    data = predictions(rows).replace(b"<i>ill", b"1").replace(b"well", b"0")
    return data.replace("état".encode("cp1252"), b"label").replace(b"patient", b"x")


def test_a_file_gives_the_commands_page_and_goes_nowhere(page, axe, tmp_path):
    requests = []
    page.context.on("request", lambda request: requests.append(request))
    choose(page, "Choose a file", "a.csv", data := predictions(300))
    go_on(page, 'It is "état"')
    outcome(page)
    assert_accessible(page, axe)
    go_on(page, 'It is "<i>ill"')
    go_on(page, "is one example or one person")
    assert "ready" in outcome(page)
    expect(page.locator("[name=cluster]").first).to_have_value("patient")
    page.locator("[name=group]").first.select_option("état")
    assert "Make the report again" in outcome(page)
    page.locator("[name=threshold]").fill("0,3")
    assert "ready" in report(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert_accessible(page, axe)

    page.get_by_role("slider").press("ArrowLeft")
    page.get_by_role("button", name="Report at this threshold").click()
    outcome(page)
    (tmp_path / "a.csv").write_bytes(data)
    options = "--label état --positive <i>ill --cluster patient --group état --threshold 0.29"
    main(["report", str(tmp_path / "a.csv"), *options.split(), "--out", str(tmp_path / "a.html")])
    commands = (tmp_path / "a.html").read_text("utf-8")
    assert downloaded(page, "Download the report").decode() == commands
    page.locator("[name=threshold]").fill("2")
    report(page)
    pages = downloaded(page, "Download the report").decode()
    assert "give “False alarm” and “Miss”" in pages and "--recall" not in pages
    assert {(own.method, "/_static/" in own.url) for own in requests} == {("GET", True)}

    with page.expect_event("dialog") as leaving:
        page.close(run_before_unload=True)
    assert leaving.value.type == "beforeunload"
    leaving.value.dismiss()


def test_other_files(page):
    for data, words in [
        (b"", "needs a row of column names"),
        (b"label,score\n1,0.5\n0,n/a", 'line 3, column "score"'),
        (b"PAR1", "cannot read Parquet"),
    ]:
        choose(page, "Choose a file", "b.csv", data)
        assert words in outcome(page)

    rows = pd.DataFrame({"id": range(40), "prediction": ["yes.", "no", "no", "yes"] * 10})
    rows.to_excel(book := io.BytesIO(), engine="openpyxl")
    choose(page, "Choose a file", "b.xlsx", book.getvalue())
    assert "actual class?" in outcome(page)
    page.get_by_text("More choices").click()
    truth = pd.DataFrame({"id": range(39, -1, -1), "label": ["no", "no", "no", "yes"] * 10})
    lines = truth.to_json(orient="records", lines=True).encode()
    choose(page, "Add a file of actual classes", "t.jsonl.gz", gzip.compress(lines))
    go_on(page, "yes. → yes")
    outcome(page)
    expect(page.locator(".verdict")).to_contain_text("gets 75 (")
    page.get_by_role("button", name="yes. → yes").click()
    assert "They mean these" in report(page)

    page.get_by_role("button", name="Try a sample").click()
    expect(page.locator(".prlib-report")).to_contain_text("9,644", timeout=120_000)


def test_a_file_for_each_model(page):
    def log(wrong):
        rows = {"doc_id": range(100), "target": "B", "acc": 1 * (np.arange(100) >= wrong)}
        return pd.DataFrame(rows).to_json(orient="records", lines=True).encode()

    choose(page, "Choose a file", "cheap.jsonl", log(30))
    go_on(page, 'It is "acc"')
    go_on(page, "1 marks a right answer")
    assert "ready" in outcome(page)
    choose(page, "Add a second model's file", "dear.jsonl", log(10))
    expect(page.get_by_role("radio").first).to_be_visible()
    go_on(page, 'It is "doc_id"')
    expect(page.locator(".verdict")).to_contain_text('"dear.jsonl" is better than "cheap.jsonl"')


def test_the_page_answers_while_it_works_on_a_large_file(page):
    choose(page, "Choose a file", "large.csv", plain(300_000))
    outcome(page)
    page.get_by_role("button", name="Make the report").click()
    page.get_by_role("button", name="Stop").click()
    assert outcome(page) == "Stopped."
    page.get_by_role("button", name="Make the report").click()
    page.locator("[name=threshold]").fill("0.123")  # while it runs
    assert "ready" in outcome(page)
    expect(page.locator(".prlib-report")).to_contain_text("300,000 examples")
    expect(page.locator(".prlib-report")).to_contain_text("score >= 0.123")
