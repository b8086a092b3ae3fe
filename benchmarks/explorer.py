"""Time `tsg fragments`, the explorer's opening and its keystrokes.

python benchmarks/explorer.py [MODEL]    (needs Playwright, and `chromium` on the PATH)
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

RUNS = 5
SEARCHES = [
    [],
    ["--root", "MWN", "--word", "de"],
    ["--lemma", "faire", "--sort", "gain"],
    ["--pattern", "(NP ... (PP (P de) ...))"],
]
TYPED = ["mise en examen", "patients PP", "(P de) (NC"]
# From the input event to the frame that shows its results.
KEYSTROKE = """async (text) => {
  const box = document.querySelector("[name=text]");
  const start = performance.now();
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}"""


def seconds(*arguments):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "tsg", *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def time_page(page_file):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        openings, keystrokes = [], []
        for _ in range(RUNS):
            page = browser.new_page()
            start = time.perf_counter()
            page.goto(page_file.as_uri())
            page.wait_for_selector("body.ready")
            openings.append(time.perf_counter() - start)
            keystrokes += [
                page.evaluate(KEYSTROKE, text[:length])
                for text in TYPED
                for length in range(1, len(text) + 1)
            ]
            page.close()
    print(f"{median(openings):6.2f} s   opening the page")
    print(f"{median(keystrokes):6.0f} ms  a keystroke; the slowest took {max(keystrokes):.0f} ms")


def main():
    model = ["-m", sys.argv[1]] if sys.argv[1:] else []
    for search in SEARCHES:
        taken = median(seconds("fragments", *model, *search) for _ in range(RUNS))
        print(f"{taken:6.2f} s   tsg fragments", *search)
    print(f"{seconds('fragments', *model, '--format', 'tsv'):6.2f} s   tsg fragments --format tsv")
    with tempfile.TemporaryDirectory() as folder:
        page_file = Path(folder, "grammar.html")
        taken = seconds("explore", *model, "-o", page_file)
        print(f"{taken:6.2f} s   tsg explore, {page_file.stat().st_size / 1e6:.1f} MB")
        time_page(page_file)


if __name__ == "__main__":
    main()
