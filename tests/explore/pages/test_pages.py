"""The pages, in headless Chromium."""

import shutil
from dataclasses import replace

import pytest

import tsg
from tsg.explore.browse.search import fragments
from tsg.explore.pages.explorer import explorer_page
from tsg.explore.pages.highlight import as_html, highlighted_page
from tsg.trees.sentence import Expression

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

MARKUP = ["<script>document.title=1</script>", "</script><b>", '"><img/src=x>', "$data&amp"]


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium")):
        pytest.skip("install chromium to test the pages")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    """Opens HTML offline. An error, a breach of the page's policy or a request fails the test."""
    page, problems = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    file = tmp_path / "page.html"
    page.on("request", lambda request: request.url == file.as_uri() or problems.append(request))

    def open_page(text, width=1200):
        file.write_text(text, encoding="utf-8")
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(file.as_uri())
        page.wait_for_selector("body.ready")
        return page

    yield open_page
    page.close()
    assert not problems


@pytest.fixture(scope="module")
def explorer(run, demo_model, demo_treebank):
    return run("explore", "-m", demo_model(), "--treebank", demo_treebank).stdout


def rules(page):
    return page.locator("#list .rule").all_text_contents()


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        ("", {}),
        ("Coup de", {"word": ["coup", "de"]}),
        ("munici", {"lemma": "municipal"}),
        ("epluche", {"lemma": "éplucher"}),
        ("coup MWN", {"word": "coup", "pattern": "(MWN)"}),
        ("(NC coup)", {"pattern": "(NC coup)"}),
    ],
)
def test_search_agrees_with_the_library(show, explorer, demo_model, text, conditions):
    page, expected = show(explorer), fragments(demo_model(), **conditions)
    page.get_by_role("searchbox").fill(text)
    expect(page.get_by_role("status")).to_have_text(f"{len(expected):,} fragments")
    assert rules(page) == [fragment.rule for fragment in expected[:60]]


def test_filters_and_order(show, explorer, demo_model):
    page = show(explorer)
    page.select_option("[name=root]", label="NP")
    page.select_option("[name=kind]", label="construction")
    page.select_option("[name=share]", label="10%")
    page.select_option("[name=order]", label="gain")
    page.fill("[name=size]", "2")
    expected = fragments(
        demo_model(), root="NP", kind="construction", min_share=0.1, min_size=2, sort="gain"
    )
    expect(page.get_by_role("status")).to_have_text(f"{len(expected)} fragments")
    assert rules(page)[:5] == [fragment.rule for fragment in expected[:5]]
    page.fill("[name=count]", "1000")
    page.get_by_role("button", name="Clear them").click()
    assert len(rules(page)) == 60


def test_a_fragment_opens_with_its_fillers_and_examples(show, explorer):
    page = show(explorer)
    page.get_by_role("searchbox").fill("(MWN (NC coup) (P de) (NC))")
    page.locator("#list .row").first.click()
    expect(page.locator("#detail h2")).to_have_text("MWN → coup de NC")
    expect(page.get_by_role("img", name="Tree of MWN: coup de NC")).to_be_visible()
    page.locator(".chips button", has_text="main").click()
    assert set(page.locator("#examples mark").all_text_contents()) == {"coup de main"}


@pytest.mark.parametrize("side", ["right", "left"])
def test_fillers_agree_with_the_library(show, demo_treebank, side):
    model = tsg.train(demo_treebank, preset="paper", binarise=side)
    page = show(explorer_page(model, treebank=demo_treebank))
    expected = fragments(model, treebank=demo_treebank)
    while page.locator("#more").is_visible():
        page.click("#more")
    shown = page.evaluate(
        """() => [...document.querySelectorAll("#list .row")].map((row) => {
          row.click();
          return [...document.querySelectorAll(".fillers")].map((slot) =>
            [...slot.querySelectorAll(".chips button")].map((chip) => chip.textContent));
        })"""
    )
    assert shown == [
        [[f"{text} {count}" for text, count in slot.fillers[:16]] for slot in each.usage.slots]
        for each in expected
    ]


def test_keyboard_on_a_narrow_screen(show, explorer):
    page = show(explorer, width=360)
    keyboard = page.keyboard
    keyboard.type("coup")
    second = rules(page)[1]
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        keyboard.press(key)
    expect(page.locator("#detail h2")).to_have_text(second)
    expect(page.locator("#back")).to_be_focused()
    keyboard.press("Escape")
    expect(page.locator("#list .row").nth(1)).to_be_focused()
    keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()
    for key in ("Shift+Tab", "Enter"):
        keyboard.press(key)
    expect(page.get_by_role("img", name="log-likelihood by sweep")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_markup_in_a_grammar_stays_text(show):
    leaves = tuple(tsg.Tree("<i>", word=word) for word in MARKUP)
    trees = [tsg.Tree("ROOT", (tsg.Tree("MW<b>", leaves),))] * 3
    page = show(explorer_page(tsg.train(trees, preset="pa-pcfg"), treebank=trees))
    for word in MARKUP:
        page.get_by_role("searchbox").fill(word)
        expect(page.locator("#detail h2")).to_have_text(f"<i> → {word}")
        expect(page.locator("#detail .word")).to_have_text(word)
        expect(page.locator("#examples li").first).to_contain_text(" ".join(MARKUP))
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)


def test_parsed_text_stays_text_and_shows_its_tree(show, run, demo_model):
    lines = ["Le conseil municipal examine le budget .", " ".join(MARKUP)]
    command = "parse", "-m", demo_model(), "--input", "tokens", "--format", "html", "--jobs", 2
    page = show(run(*command, stdin="\n".join(lines)).stdout)
    assert page.locator("article p").all_text_contents() == lines
    expect(page.locator("mark[data-label=MWN]").first).to_have_text("conseil municipal")
    page.get_by_role("button", name="Tree").last.press("Enter")
    assert page.locator(".tree .word").all_text_contents() == MARKUP
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    page.get_by_label("MWN").uncheck()
    page.get_by_label("Only sentences").check()
    expect(page.locator("article").first).to_be_hidden()


def test_no_sentences_still_make_a_page(show, run, demo_model):
    page = show(run("parse", "-m", demo_model("paper"), "--format", "html").stdout)
    expect(page.locator("#summary")).to_have_text("0 expressions in 0 sentences")


def test_gaps_and_nesting(show, demo_model):
    sentence = tsg.load(demo_model("paper")).parse_tokens(list("abcde"))
    mwes = (
        Expression("MWV", "a c d", "a c d", (0, 2, 3), ((0, 1), (4, 7)), 0.9),
        Expression("MWN", "d", "d", (3,), ((6, 7),), 0.8),
    )
    layout = highlighted_page()
    page = show(layout.opening + as_html(replace(sentence, mwes=mwes)) + layout.closing)
    assert page.locator("mark[data-number='1']").all_text_contents() == ["a", "c d"]
    expect(page.locator("mark.breaks")).to_have_text("a")
    expect(page.locator("mark.resumes mark")).to_have_text("d")
    expect(page.locator("#summary")).to_have_text("2 expressions in 1 sentence")
