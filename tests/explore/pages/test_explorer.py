import csv
from xml.etree import ElementTree

import pytest

import tsg
from tsg.explore.browse.known import known_expressions
from tsg.lang.french.label_names import LABEL_NAMES
from tsg.trees.colours import colour_of

expect = pytest.importorskip("playwright.sync_api").expect

NOUN_DE_NOUN = "(MWN (NC ) (P de) (NC ))"
FIRST_ROWS = 30
PHONE, PHONE_ON_ITS_SIDE = (360, 700), (740, 320)


@pytest.fixture(scope="module")
def explorer(small_model, small_treebank):
    return tsg.explorer_page(small_model, treebank=small_treebank)


def search(page, text):
    """The known expressions and the rules that a search lists."""
    page.get_by_role("searchbox").fill(text)
    return page.locator("#known .written").all_text_contents(), rules(page)


def rules(page):
    return page.locator("#list .rule").all_text_contents()


def open_fragment(page, brackets):
    search(page, brackets)
    page.locator(f'[data-key="{brackets}"]').first.click()


def test_search_agrees_with_the_library(show, explorer, small_model):
    page = show(explorer)
    for text, conditions in [
        ("Coup de", {"word": ["coup", "de"]}),
        ("munici", {"lemma": "municipal"}),
        ("epluche", {"lemma": "éplucher"}),
        ("coup MWN", {"word": "coup", "pattern": "(MWN)"}),
        ("(NC coup)", {"pattern": "(NC coup)"}),
        ("ET", {"pattern": "(ET)"}),
        ("et", {"lemma": "et"}),
    ]:
        expected = tsg.fragments(small_model, **conditions)
        assert search(page, text)[1] == [fragment.rule for fragment in expected[:FIRST_ROWS]] != []
        expect(page.get_by_role("status")).to_contain_text(f", {len(expected)} fragment")


def test_any_spelling_gives_what_the_plain_one_does(show, explorer):
    page = show(explorer)
    for plain, *others in [
        ("au fur et à mesure", "AU FUR ET A MESURE", "au fur et à mesure !"),
        ("droit de le homme", "« droits de l’homme »", '"Droits de l\'Homme".'),
        ("faire", "faire,", "feraient", "(faire)", "FAIRE"),
        ("faire NC", "faire nc", "FAIRE NC", "faire NC↓"),
    ]:
        expected = search(page, plain)
        assert expected[1]
        assert [search(page, other) for other in others] == [expected] * len(others)


def test_expressions_come_first_as_they_are_written(show, explorer):
    page = show(explorer)
    assert search(page, "faire")[0][0] == "faire l'objet"
    expect(page.locator("#results button").first).to_have_text("MWV faire l'objet faire le objet3")
    assert search(page, "agir")[0] == ["il s'agit"]
    expect(page.locator("#known .written").first).to_have_attribute("lang", "fr")
    search(page, "faire l'objet")
    expect(page.locator("#list .row").first).to_contain_text("faire le objet “faire l'objet”")


def test_one_family_stands_for_all_forms_of_its_verb(show, explorer, small_model):
    forms = [f for f in tsg.fragments(small_model, kind="family") if f.rule == "MWV → faire NC"]
    page = show(explorer)
    assert len(forms) == 2
    assert search(page, "faire VINF")[1].count("MWV → faire NC") == 1
    open_fragment(page, "(MWV (V faire) (NC ))")
    assert page.locator("#detail code").all_text_contents() == sorted(f.brackets for f in forms)
    expect(page.locator("#detail dd").first).to_have_text(f"{sum(f.count for f in forms):.2f}")
    expect(page.locator("#usage h3")).to_have_text("Fits 6 places in the treebank")


def test_an_expression_leads_to_the_fragments_that_build_it_and_back(show, explorer):
    page = show(explorer)
    for typed, written, builder in [
        ("mettre en oeuvre", "mettre en œuvre", "NC → oeuvre"),
        ("maux de tête", "mal de tête", "MWN → NC de NC"),
        ("faire part de", "faire part", "MWV → faire NC"),
    ]:
        expressions, found = search(page, typed)
        assert (expressions, builder in found) == ([written], True)
        expect(page.locator("#detail h2")).to_have_text(written)
        expect(page.locator(".examples mark")).to_have_count(1)
    page.locator(".builders a", has_text="MWV → faire NC").click()
    expect(page.locator("#detail h2 .rule")).to_have_text("MWV → faire NC")
    page.get_by_role("link", name="faire appel").click()
    expect(page.locator("#detail h2")).to_have_text("faire appel")
    expect(page.get_by_role("searchbox")).to_have_value("faire part de")


def test_filters_and_order(show, explorer, small_model):
    page = show(explorer)
    for name, value in {"root": "NP", "kind": "construction", "share": "10%"}.items():
        page.select_option(f"[name={name}]", value)
    page.select_option("[name=order]", "gain")
    page.fill("[name=size]", "2")
    expected = tsg.fragments(
        small_model, root="NP", kind="construction", min_share=0.1, min_size=2, sort="gain"
    )
    status = page.get_by_role("status")
    expect(status).to_have_text(f"0 known expressions, {len(expected)} fragments")
    assert rules(page)[:5] == [fragment.rule for fragment in expected[:5]]
    page.fill("[name=count]", "1000")
    page.get_by_role("button", name="Clear them").click()
    assert len(rules(page)) == FIRST_ROWS
    page.select_option("[name=kind]", "all MWEs")
    expect(status).to_contain_text(f"{len(known_expressions(small_model))} known expressions")
    assert {rule.split()[0] for rule in search(page, "en")[1]} == {"MWADV", "MWV"}


def test_the_address_holds_the_view(show, explorer):
    def view(page):
        fields = page.locator("#filters [name]").evaluate_all("all => all.map((f) => f.value)")
        return fields, page.inner_text("#results [aria-current=true]"), page.inner_text("#detail")

    page = show(explorer)
    start = view(page)
    page.get_by_role("searchbox").press_sequentially("de NC")
    page.select_option("[name=root]", "MWN")
    page.locator(f'#list [data-key="{NOUN_DE_NOUN}"]').click()
    opened = view(page)
    page.get_by_role("button", name="coup 3").click()
    chosen, address = view(page), page.evaluate("location.hash")
    page.get_by_role("button", name="Training").click()
    page.go_back()
    assert view(page) == chosen != opened
    page.go_back()
    assert view(page) == opened
    for _ in ("the row", "the root", "all the typing"):
        page.go_back()
    assert view(page) == start
    assert view(show(explorer, address)) == chosen


def test_an_address_from_another_model_does_no_harm(show, explorer):
    page = show(explorer, "#root=XYZ&order=bad&kind=constructor&open=(X+)&filler=9+z")
    expect(page.locator("#detail")).to_contain_text("no such fragment")
    assert len(rules(page)) == FIRST_ROWS


def test_results_and_fragments_can_be_taken_away(show, saved, explorer, small_model):
    page = show(explorer)
    known, _ = search(page, "de MWN")
    rows = list(csv.DictReader(saved(page, "Save as TSV").splitlines(), delimiter="\t"))
    expected = tsg.fragments(small_model, lemma="de", pattern="(MWN)")
    assert [row["written"] for row in rows[: len(known)]] == known
    assert len(expected) > FIRST_ROWS
    assert [(r["rule"], r["tree"], r["written"]) for r in rows if r["kind"] != "known"] == [
        (f.rule, f.brackets, f.written) for f in expected
    ]
    open_fragment(page, NOUN_DE_NOUN)
    for name, text in {"rule": "MWN → NC de NC", "brackets": NOUN_DE_NOUN}.items():
        page.get_by_role("button", name=f"Copy {name}").click()
        expect(page.get_by_text(f"Copied the {name}")).to_be_visible()
        assert page.evaluate("navigator.clipboard.readText()") == text
    image = ElementTree.fromstring(saved(page, "Save as SVG"))
    texts = {text.text: text.get("fill") for text in image.iterfind(".//{*}text")}
    assert list(texts) == ["MWN", "NC ↓", "P", "de"]
    assert texts["MWN"] == colour_of("MWN")


def test_labels_have_names(show, explorer):
    page = show(explorer)
    open_fragment(page, NOUN_DE_NOUN)
    expect(page.locator("#list .slot").first).to_have_attribute("title", LABEL_NAMES["NC"])
    expect(page.locator("#detail figcaption")).to_have_text(
        "MWN multiword noun NC common noun P preposition ↓ open slot"
    )
    page.get_by_role("button", name="Help").click()
    expect(page.locator("#legend").get_by_text(f"P+D {LABEL_NAMES['P+D']}")).to_be_visible()
    assert all(len(item.split()) > 1 for item in page.locator("#legend li").all_text_contents())


def test_training_has_the_verdict_of_the_report(show, explorer, small_model):
    page = show(explorer, "#tab=training")
    verdict = page.inner_text(".verdict")
    assert "converge" in verdict
    assert verdict in " ".join(tsg.report(small_model).split())
    charts = page.get_by_role("img", name="log-likelihood").all()
    whole, half = (chart.locator("text").all_text_contents() for chart in charts)
    assert (whole[-3], half[-3]) == ("1", str(small_model.settings.sweeps // 2 + 1))
    assert int(half[0].replace(",", "")) > int(whole[0].replace(",", ""))


def test_fillers_go_by_lemma_and_sentences_are_spaced_as_text_is(show, explorer):
    page = show(explorer)
    open_fragment(page, NOUN_DE_NOUN)
    page.get_by_role("button", name="juge 2").click()
    expect(page.locator("#usage h3")).to_contain_text("juge fills 2 of its")
    assert page.locator(".examples [lang=fr]").all_text_contents() == [
        "Le juge de paix",
        'Voit-il les "juges d\'instruction"\N{NO-BREAK SPACE}?',
    ]
    page.get_by_role("button", name="juge 2").click()
    expect(page.locator("#usage h3")).to_contain_text("Fits")


@pytest.mark.parametrize("side", ["right", "left"])
def test_fillers_agree_with_the_library(show, demo_treebank, side):
    model = tsg.train(demo_treebank, preset="paper", binarise=side, sweeps=20)
    page = show(tsg.explorer_page(model, treebank=demo_treebank))
    expected = [
        each
        for each in tsg.fragments(model, treebank=demo_treebank)
        if each.usage.slots and "MWV" not in each.tree.label
    ][::3]
    shown = page.evaluate(
        """(keys) => keys.map((open) => {
          location.replace(`#${new URLSearchParams({ open })}`);
          return [...document.querySelectorAll(".fillers")].map((slot) =>
            [...slot.querySelectorAll(".chips button")].map((chip) => chip.textContent));
        })""",
        [each.brackets for each in expected],
    )
    assert shown == [
        [[f"{text} {count}" for text, count in slot.fillers[:16]] for slot in each.usage.slots]
        for each in expected
    ]


def test_tab_goes_from_a_row_to_the_open_fragment(show, explorer):
    page = show(explorer)
    for key in ("ArrowDown", "ArrowDown", "Tab"):
        page.keyboard.press(key)
    expect(page.locator("#detail")).to_be_focused()
    expect(page.locator("#detail h2")).to_have_text(
        page.locator("#known .written").nth(1).inner_text()
    )
    for key in ("Shift+Tab", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#known .row").nth(4)).to_be_focused()


@pytest.mark.parametrize("size", [PHONE, PHONE_ON_ITS_SIDE])
def test_on_a_phone(show, explorer, size):
    page = show(explorer, size=size)
    assert page.locator("#results").bounding_box()["height"] > 0.7 * size[1]
    second = search(page, "(NC coup)")[1][1]
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#detail h2 .rule")).to_have_text(second)
    expect(page.locator("#detail")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#list .row").nth(1)).to_be_focused()
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.get_by_role("button", name="Filters").click()
    page.get_by_label("Kind").select_option("word")
    assert rules(page) == ["NC → coup"]
    page.get_by_role("button", name="Training").click()
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_markup_and_unknown_labels_stay_text(show, saved, markup):
    leaves = tuple(tsg.Tree("<i>", word=word) for word in markup)
    trees = [tsg.Tree("ROOT", (tsg.Tree("MW<b>", leaves), tsg.Tree("=A1", word="\x1b")))] * 3
    page = show(tsg.explorer_page(tsg.train(trees, preset="pa-pcfg"), treebank=trees))
    for word in markup:
        search(page, word)
        expect(page.locator("#detail h2")).to_have_text(f"<i> → {word}")
        expect(page.locator("#detail .word")).to_have_text(word)
        expect(page.locator(".examples li").first).to_contain_text(" ".join(markup))
    assert (page.locator("script").count(), page.locator("img").count()) == (3, 0)
    open_fragment(page, "(=A1 \x1b)")
    assert ElementTree.fromstring(saved(page, "Save as SVG")).find(".//{*}text").text == "=A1"
    assert saved(page, "Save as TSV").splitlines()[1].startswith("'=A1 → ")
    search(page, "MW<b>")
    label = page.locator("#list .label", has_text="MW<b>").first
    expect(label).to_have_attribute("title", "multiword expression")
    assert colour_of("MW<b>") in label.get_attribute("style")


def test_an_expression_is_cited_as_a_list_spells_it(show, small_model):
    page = show(tsg.explorer_page(tsg.load(small_model, lexicon=["juge de Paix"]).model))
    assert search(page, "paix")[0] == ["juge de Paix"]
