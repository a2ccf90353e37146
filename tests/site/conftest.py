"""The site is built once, from nothing, and served under a sub-path as GitHub Pages would."""

import os
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests.notebooks import MASTERS, ROOT
from tools.browser import NO_BROWSER, find_chromium, serve

expect.set_options(timeout=30_000)


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if "site" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def site(tmp_path_factory, needs):
    needs(shutil.which("npm"), "npm is not installed")
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    with FileLock(shared / "site.lock"):
        if not (shared / "built").exists():
            build = ["build", ROOT, "--path-output", shared, "--all", "-W", "-n", "--keep-going"]
            command = [
                sys.executable,
                "-c",
                "from jupyter_book.cli.main import main; main()",
                *build,
            ]
            done = subprocess.run(command, capture_output=True, text=True)
            assert done.returncode == 0, done.stderr + done.stdout[-3000:]
            (shared / "built").touch()
    return shared / "_build" / "html"


@pytest.fixture(scope="module")
def address(site):
    with serve(site.parent) as root:
        yield f"{root}{site.name}/"


@pytest.fixture(scope="session")
def chromium(needs):
    return needs(find_chromium(), NO_BROWSER)


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(browser):
    """Opens pages that fail the test on a script error, a missing file or an outside request."""
    faults, contexts = [], []

    def watch(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")):
            faults.append(f"outside request: {request.url}")

    def listen(line):
        if line.type == "error":
            faults.append(f"{line.text} {line.location['url']}")

    def open_page(width=1280, **options):
        context = browser.new_context(viewport={"width": width, "height": 800}, **options)
        contexts.append(context)
        context.on("request", watch)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", listen)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def axe(needs):
    script = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    needs(script.exists(), "axe-core is not installed: run npm ci")
    return script.read_text("utf-8")


@pytest.fixture
def set_three(new_page, address):
    page = new_page(375)
    page.goto(f"{address}book/exercises/{MASTERS[2].stem}.html")
    return page
