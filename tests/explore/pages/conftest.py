"""The pages are tested in one headless Chromium."""

import shutil

import pytest


@pytest.fixture(scope="session")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (path := shutil.which("chromium")):
        pytest.skip("install chromium to test the pages")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path)
        yield browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def show(browser, tmp_path):
    """Opens HTML offline. An error, a breach of the page's policy or a request fails the test."""
    page, problems = browser.new_page(), []
    page.set_default_timeout(15_000)
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    file = tmp_path / "page.html"
    page.on("request", lambda request: request.url == file.as_uri() or problems.append(request))

    def open_page(text, address="", size=(1200, 800)):
        file.write_text(text, encoding="utf-8")
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto("about:blank")
        page.goto(file.as_uri() + address)
        page.wait_for_selector("body.ready")
        return page

    yield open_page
    page.close()
    assert not problems


@pytest.fixture
def saved():
    """The text of the file that a button saves."""

    def press(page, name):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        return download.value.path().read_text(encoding="utf-8-sig")

    return press


@pytest.fixture(scope="session")
def markup():
    return ["<script>document.title=1</script>", "</script><b>", '"><img/src=x>', "$data&amp"]
