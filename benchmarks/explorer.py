"""Time `tsg fragments`, the explorer's opening and its keystrokes, and a long page of text.

python benchmarks/explorer.py [MODEL]    (needs Playwright, and `chromium` on the PATH)

Processor time, which a busy machine changes little, is the command's or the page's process's.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

RUNS = 5
SEARCHES = [
    [],
    ["--root", "MWN", "--word", "de"],
    ["--lemma", "faire", "--sort", "gain"],
    ["--pattern", "(NP ... (PP (P de) ...))"],
]
TYPED = ["mise en examen", "patients PP", "(P de) (NC", "feraient nc", "prendre des mesures"]
TEXT = Path(__file__).parents[1] / "docs/examples/village.txt"
COPIES = 1000
# It returns after the frame that shows the results.
KEYSTROKE = """async (text) => {
  const box = document.querySelector("[type=search]");
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}"""


def timed(processor_time, action, *arguments):
    """Seconds on the clock and on the processor."""
    used, start = processor_time(), time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start, processor_time() - used


def report(name, times, statistic=np.median):
    clock, processor = 1000 * statistic(times, axis=0)
    print(f"{clock:8.0f} {processor:13.0f}  {name}")


def time_command(*arguments, runs=RUNS):
    def run():
        subprocess.run([sys.executable, "-m", "tsg", *arguments], check=True, capture_output=True)

    return [timed(lambda: sum(os.times()[2:4]), run) for _ in range(runs)]


def time_visit(browser, page_file):
    """The times of opening the page, and of each keystroke."""
    page = browser.new_page()
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def processor_time():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime")

    def open_page():
        page.goto(page_file.as_uri())
        page.wait_for_selector("body.ready")

    opening = timed(processor_time, open_page)
    texts = [text[: length + 1] for text in TYPED for length in range(len(text))]
    keystrokes = [timed(processor_time, page.evaluate, KEYSTROKE, text) for text in texts]
    page.close()
    return opening, keystrokes


def report_page(browser, page_file, *command):
    times = time_command(*command, "-o", page_file, runs=1)
    report(f"tsg {command[0]}, {page_file.stat().st_size / 1e6:.1f} MB", times)
    openings, keystrokes = zip(*[time_visit(browser, page_file) for _ in range(RUNS)], strict=True)
    report("opening the page", openings)
    report("a keystroke", np.vstack(keystrokes))
    report("the slowest keystroke", np.median(keystrokes, axis=0), np.max)


def main():
    model = ["-m", sys.argv[1]] if sys.argv[1:] else []
    print("clock ms  processor ms")
    for search in SEARCHES:
        report(" ".join(["tsg fragments", *search]), time_command("fragments", *model, *search))
    report("the whole grammar as TSV", time_command("fragments", *model, "--format", "tsv", runs=1))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        report_page(browser, Path(folder, "grammar.html"), "explore", *model)
        text = Path(folder, "text.txt")
        text.write_text(f"{TEXT.read_text(encoding='utf-8')}\n" * COPIES, encoding="utf-8")
        report_page(browser, Path(folder, "text.html"), "parse", text, *model, "--jobs", "1")


if __name__ == "__main__":
    main()
