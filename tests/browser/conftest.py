"""These need Chromium on the PATH, and run under `make soak`."""

import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync"
QUIET += " --disable-component-update"


@pytest.fixture
def open_page():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET.split())
        errors = []

        def open_page(url, width):
            page = browser.new_page(viewport={"width": width, "height": 900})
            page.set_default_timeout(60_000)
            page.on("pageerror", errors.append)
            page.goto(url)
            return page

        yield open_page
        assert not errors


@pytest.fixture
def trial():
    @contextmanager
    def serve(*arguments):
        command = [sys.executable, "-m", "bot", "try", "--no-browser", *arguments]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield process.stdout.readline().split()[-1]
            finally:
                process.send_signal(signal.SIGINT)

    return serve
