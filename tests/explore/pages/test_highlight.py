from dataclasses import replace
from xml.etree import ElementTree

import pytest

import tsg
from tsg.explore.pages.highlight import as_html, highlighted_page
from tsg.pipeline.parse.output import render
from tsg.trees.colours import colour_of

expect = pytest.importorskip("playwright.sync_api").expect

ARTICLE = """\
La fête du village

Le conseil municipal a lieu. En effet,\N{NO-BREAK SPACE}le juge prend en compte la lettre.

    Demain, dès l'aube,
    Je partirai.  Il pleut.

- une pomme de terre ;
- des pommes de terre."""
LONG = "Le chat dort sur la table.\n\n" * 190 + "Marie épluche une pomme de terre.\n\n"


@pytest.fixture(scope="module")
def parser(demo_model):
    return tsg.load(demo_model())


@pytest.fixture(scope="module")
def page_of(parser):
    def written(text):
        sentences = parser.read(text.split("\n"), "/home/someone/text.txt", input="text")
        return "".join(render(parser, sentences, highlighted_page(parser.model.language)))

    return written


@pytest.fixture(scope="module")
def article(page_of):
    return page_of(ARTICLE)


@pytest.fixture(scope="module")
def long_page(page_of):
    return page_of(LONG * 2)


def shown_sentences(page):
    return page.locator(".sentence:visible").all_text_contents()


def copied(page):
    """What a copy of the whole page gives."""
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+c")
    return page.evaluate("navigator.clipboard.readText()")


def test_the_text_keeps_its_layout_and_its_characters(show, article):
    page = show(article)
    assert page.inner_text("main").split("La fête")[0].strip() == "text.txt"
    assert "someone" not in article
    expect(page.locator("main")).to_have_attribute("lang", "fr")
    title, first, second, verse, _, item, _ = page.locator(".sentence").evaluate_all(
        "all => all.map((each) => each.getClientRects()[0].toJSON())"
    )
    assert first["top"] == second["top"] > title["top"] + 2 * title["height"]
    assert verse["left"] > first["left"] == item["left"]
    page.get_by_role("link", name="Tree of sentence 2").click()
    assert copied(page) == ARTICLE


def test_the_index_and_the_marks_lead_to_all_uses(show, article):
    page, uses = show(article), ["- une pomme de terre ;", "- des pommes de terre."]
    entries, summary = page.locator("#index [data-lemma]"), page.get_by_role("status")
    expect(entries.first).to_have_text("pomme de terre MWN 2")
    entries.first.click()
    assert shown_sentences(page) == uses
    assert copied(page).strip().split("\n") == uses
    expect(summary).to_have_text("2 uses of pomme de terre, in 2 of 7 sentences")
    page.get_by_role("button", name="Show the whole text").click()
    expect(page.get_by_role("link", name="Tree of sentence 1")).to_be_focused()
    page.evaluate("getSelection().empty()")
    page.locator("mark", has_text="pommes de terre").click()
    assert shown_sentences(page) == uses
    page.go_back()
    assert len(shown_sentences(page)) == 7
    for typed in ("PREND", "prendre bien en compte"):
        page.get_by_role("searchbox").fill(typed)
        expect(entries).to_have_text(["prendre en compte MWV 1"])
    page.get_by_role("searchbox").fill("")
    page.get_by_label("Order").select_option("A to Z")
    expect(entries.first).to_contain_text("avoir lieu")


def test_one_click_keeps_one_label(show, article):
    page = show(article)
    summary = page.get_by_role("status")
    expect(summary).to_have_text("6 expressions in 7 sentences")
    page.get_by_role("button", name="Only MWV").click()
    assert page.locator("mark:not(.off)").all_text_contents() == ["a lieu", "prend en compte"]
    expect(page.locator("#index [data-lemma]")).to_have_count(2)
    page.get_by_label("MWADV multiword adverb").check()
    page.get_by_label("Only sentences").check()
    page.reload()
    page.emulate_media(media="print")
    expect(summary).to_have_text("3 of 6 expressions, as MWV, MWADV, in 2 of 7 sentences")
    expect(page.locator("#legend li:visible")).to_have_count(2)
    assert len(shown_sentences(page)) == 2


def test_a_label_has_its_name_and_its_colour(show, article):
    page = show(article, "#trees=2")
    mark = page.locator("mark", has_text="conseil municipal")
    assert mark.get_attribute("title").startswith("conseil municipal: multiword noun (")
    colour = "rgb({}, {}, {})".format(*bytes.fromhex(colour_of("MWN")[1:]))
    expect(mark).to_have_css("border-top-color", colour)
    expect(page.locator("#legend .label", has_text="MWN")).to_have_css("color", colour)
    expect(page.locator(".tree text", has_text="MWN")).to_have_css("fill", colour)


def test_a_reload_keeps_the_place_and_a_link_finds_its_sentence(show, long_page):
    def top(number):
        return page.locator(f".number[data-number='{number}']").bounding_box()["y"]

    page = show(long_page, "#at=230&trees=230")
    assert 0 < top(230) < 200
    expect(page.get_by_role("group", name="Sentence 230")).to_be_in_viewport()
    page.get_by_role("link", name="Tree of sentence 230").click()
    page.mouse.wheel(0, 9000)
    page.wait_for_function("() => /at=3/.test(location.hash)")
    before = top(340)
    page.reload()
    page.wait_for_selector("body.ready")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert top(340) == pytest.approx(before, abs=1)
    page.locator("#index [data-lemma]", has_text="pomme de terre").click()
    expect(page.locator(".sentence:visible").last).to_be_in_viewport()
    page.get_by_role("button", name="Show the whole text").click()
    assert top(340) == pytest.approx(before, abs=1)


@pytest.mark.parametrize(("media", "width"), [("screen", 1200), ("screen", 360), ("print", 700)])
def test_a_long_tree_is_whole_and_legible(show, saved, page_of, media, width):
    text = "Le chat dort sur la table, " * 7 + "et il pleut."
    page = show(page_of(text), "#trees=1", size=(width, 1000))
    words = [
        text.text
        for text in ElementTree.fromstring(saved(page, "Save as SVG")).iterfind(".//{*}text")
        if text.get("class") == "word"
    ]
    assert "".join(words) == text.replace(" ", "")
    page.emulate_media(media=media)
    image = page.locator(".tree svg")
    box = image.bounding_box()
    assert box["x"] + box["width"] <= width == page.evaluate("document.body.scrollWidth")
    assert page.locator(".word").first.bounding_box()["height"] > 7
    if media == "print":
        assert box["height"] < 1000
    else:
        page.get_by_role("button", name="Turn").click()
        assert image.bounding_box()["height"] < image.bounding_box()["width"] <= width


def test_markup_stays_text_and_files_keep_their_headings(show, run, demo_model, markup, tmp_path):
    lines = ["Le conseil municipal examine le budget .", " ".join(markup)]
    files = [tmp_path / folder / "<b>.txt" for folder in "ab"]
    for file, line in zip(files, lines, strict=True):
        file.parent.mkdir()
        file.write_text(f"{line}\n\n", encoding="utf-8")
    options = "-m", demo_model("paper"), "--input", "tokens", "--format", "html", "--jobs", 2
    page = show(run("parse", *files, *options).stdout)
    assert shown_sentences(page) == lines
    assert page.locator("main h2").all_text_contents() == ["<b>.txt"] * 2
    assert copied(page).split() == " ".join(lines).split()
    page.get_by_role("link", name="Tree of sentence 2").press("Enter")
    assert page.locator(".tree .word").all_text_contents() == markup
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)


def test_no_sentences_still_make_a_page(show, page_of):
    expect(show(page_of("")).get_by_role("status")).to_have_text("0 expressions in 0 sentences")


def test_gaps_nesting_and_pieces(show, parser):
    mwes = (
        tsg.Expression("MWV", "a c d", "a c d", (0, 2, 3), ((0, 1), (4, 7)), 0.9, "LVC.full"),
        tsg.Expression("MWN", "d", "d", (3,), ((6, 7),), 0.8),
    )
    sentence = replace(parser.parse_tokens(list("abcde")), mwes=mwes, status="partial")
    layout = highlighted_page(parser.model.language)
    page = show(layout.opening + as_html(sentence) + layout.closing, "#trees=1")
    assert page.locator("mark[data-number='1']").all_text_contents() == ["a", "c d"]
    expect(page.locator("mark.breaks")).to_have_text("a")
    expect(page.locator("mark.resumes mark")).to_have_text("d")
    expect(page.get_by_role("status")).to_have_text("2 expressions in 1 sentence")
    expect(page.locator(".analysis")).to_contain_text("parsed in pieces")
    expect(page.locator(".analysis")).to_contain_text("light verb construction, 90%")
    assert copied(page) == "a b c d e"
    page.get_by_role("searchbox").fill("b")
    expect(page.locator("#index [data-lemma]")).to_have_text(["a c d MWV 1"])
