import os
import shutil
import threading

import pytest
from django.db import connection
from playwright.sync_api import sync_playwright

from federation.jobs import services as jobs
from tests.world import PASSWORD

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 900}


@pytest.fixture(scope="session")
def chromium():
    # Playwright keeps an event loop running, which Django would take for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, live_server, world):
    """Opens a page in Chinese, as a person or as the public. A script error on it fails the test."""
    contexts, errors = [], []

    def open_page(user=None, path="/", viewport=DESKTOP):
        context = chromium.new_context(base_url=live_server.url, locale="zh-CN", viewport=viewport)
        context.set_default_timeout(15_000)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        if user:
            page.goto("/accounts/login/")
            page.get_by_label("用户名").fill(user.username)
            page.get_by_label("密码").fill(PASSWORD)
            page.get_by_role("button", name="登录").click()
            page.wait_for_url(lambda url: url.endswith(("/desk/", "/family/")))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def worker(world):
    """Runs jobs as they arrive, as the thread in `serve` does, but without its schedule."""
    stop = threading.Event()

    def work():
        while not stop.wait(0.2):
            for job in jobs.due():
                jobs.run(job)
        connection.close()

    thread = threading.Thread(target=work)
    thread.start()
    yield
    stop.set()
    thread.join()
