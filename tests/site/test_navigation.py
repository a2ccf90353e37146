"""Getting around the site, and the printed book."""

import subprocess
import sys

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.notebooks import ROOT
from tests.site.accessibility import assert_accessible


def test_the_phone_menu(new_page, address):
    page = new_page(375, has_touch=True)
    page.goto(address)
    page.wait_for_url("**/intro.html")
    page.locator("button.primary-toggle:visible").tap()
    page.get_by_role("link", name="4. Skewed data").locator("visible=true").first.tap()
    expect(page.locator("article h1")).to_contain_text("Skewed data")
    expect(page.locator(".prlib-table").first).to_contain_text("TN 9,644")


def test_search(new_page, address):
    page = new_page()
    page.goto(f"{address}book/intro.html")
    page.locator(".search-button__button:visible").click()
    page.keyboard.type("McNemar\n")
    expect(page.locator("ul.search a[href*='10_comparisons']").first).to_be_visible()


def test_the_theme_button(new_page, address):
    page = new_page()
    page.goto(f"{address}book/intro.html")
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.locator(".theme-switch-button:visible").click()
    page.reload()
    assert page.evaluate(background) != light


def test_the_wide_layout_is_accessible(new_page, address, axe):
    page = new_page()
    page.goto(f"{address}book/chapters/05_thresholds.html")
    assert_accessible(page, axe)


def test_the_pdf_has_true_contents_figures_and_formulas(site, chromium, tmp_path):
    command = [sys.executable, "-m", "tools.print_pdf", site, tmp_path / "book.pdf"]
    subprocess.run(command, check=True, cwd=ROOT)
    pages = PdfReader(tmp_path / "book.pdf").pages
    line = next(x for x in pages[1].extract_text().splitlines() if x.startswith("4. Skewed data"))
    start = int(line.split()[-1]) - 1
    texts = [page.extract_text() for page in pages[start : start + 5]]
    assert texts[0].startswith("4. Skewed data") and "\\frac" not in "".join(texts)
    assert any(page.images for page in pages[start : start + 5])
