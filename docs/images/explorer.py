"""Take the picture of the explorer again, after a change to the page or to the shipped model.

python docs/images/explorer.py    (needs Playwright, and `chromium` on the PATH)
"""

import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

import tsg

VIEW = {"text": "faire", "open": "(MWV (V faire) (NC ))"}

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    file = Path(folder, "french.html")
    file.write_text(tsg.explorer_page(), encoding="utf-8")
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1180, "height": 665})
    page.goto(f"{file.as_uri()}#{urlencode(VIEW)}")
    page.wait_for_selector("#detail .tree")
    page.get_by_role("searchbox").blur()
    page.screenshot(path=Path(__file__).with_suffix(".png"))
