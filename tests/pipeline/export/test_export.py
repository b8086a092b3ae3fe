import math
import re
from collections import Counter, defaultdict
from functools import cache

import nltk
import numpy as np
import pytest

import tsg
from tsg.decode.decoder import Beam, Decoder
from tsg.formats.brackets import parse_brackets
from tsg.pipeline.export.exporter import Exporter
from tsg.scorers.word_model import Lattice

# Words and labels that mean something in one of the formats.
TREEBANK = """
(ROOT (S (NP (CL Il)) (VN (V écrit)) (NP (N [NP])) (C,D (CC puis) (NP (N NP))) ($. .)))
(ROOT (S (NP (CL Il)) (VN (V lit)) (NP (MWN (N |||) (P+D du) (N *EPS*))) ($. .)))
(ROOT (S (NP (N <seg>) (N "l'{}")) (VN (V lit)) ([X]_2 (P+D du) (NP (N -LRB-))) (, ,)))
(ROOT (S (NP (N <rest>)) (VN (V écrit)) (NP (NP (NP 0=1) (N 1\N{NO-BREAK SPACE}000)))))
"""
TREES = list(parse_brackets([TREEBANK]))
NEW_SENTENCES = ["Il lit NP .", "Il écrit ||| du zorglub .", "[NP] lit <any>", ". . Il"]
PRESETS = ["paper", "splits", "best"]


@cache
def exporter_of(preset):
    few = {"chains": 2, "evidence": ()} if preset == "best" else {}
    rare = parse_brackets(["(ROOT (S (NP (N Zoé)) (VN (V dort)) (NP (N ici))))"])
    return Exporter(tsg.train([*TREES * 3, *rare], preset=preset, language="neutral", **few))


def one_line(tree):
    return tree.pformat(margin=10**9)


def read_nltk(lines):
    return nltk.PCFG.fromstring("".join(lines)), one_line


def read_cdec(lines):
    """A PCFG of the source sides, and the function that turns its trees into cdec's output."""
    rules, targets = [], {}
    for number, line in enumerate(lines):
        head, source, target, weight = (field.split() for field in line.split("|||"))
        (lhs, *rhs) = [
            nltk.Nonterminal(item[1:-1]) if re.fullmatch(r"\[[^][,]+\]", item) else item
            for item in head + source
        ]
        assert 1 <= len(rhs) <= 2
        own, probability = (
            nltk.Nonterminal(number),
            math.exp(float(weight[0].removeprefix("LogP="))),
        )
        rules += [(lhs, [own], probability), (own, rhs, 1)]
        targets[number] = target

    def translate(tree):
        below = [translate(child) for child in tree[0] if isinstance(child, nltk.Tree)]
        slots = {f"[{index}]": text for index, text in enumerate(below, 1)}
        return " ".join(slots.get(item, item) for item in targets[tree[0].label()])

    return weighted(rules), translate


def read_discodop(lines):
    """Likewise, with one rule for each fragment, whose weight is normalised as disco-dop does."""
    fragments = [(nltk.Tree.fromstring(t), float(w)) for t, w in (x.split("\t") for x in lines)]
    rules, totals = [], defaultdict(float)
    for tree, weight in fragments:
        totals[tree.label()] += weight
    for number, (tree, weight) in enumerate(fragments):
        leaves = [(*leaf.split("="), label) for leaf, label in tree.pos()]
        assert [int(index) for index, _, _ in leaves] == list(range(len(leaves)))
        own, label = nltk.Nonterminal(number), tree.label()
        rhs = [word or nltk.Nonterminal(label) for _, word, label in leaves]
        rules += [(nltk.Nonterminal(label), [own], weight / totals[label]), (own, rhs, 1)]

    def translate(tree):
        below = (translate(child) for child in tree[0] if isinstance(child, nltk.Tree))
        fragment = one_line(fragments[tree[0].label()][0])
        return re.sub(r"\(\S+ \d+=\)", lambda _: next(below), fragment)

    return weighted(rules), translate


def weighted(rules):
    productions = [nltk.ProbabilisticProduction(lhs, rhs, prob=p) for lhs, rhs, p in rules]
    return nltk.CFG(nltk.Nonterminal("ROOT"), productions, calculate_leftcorners=False)


READERS = {"nltk": read_nltk, "cdec": read_cdec, "discodop": read_discodop}


def own_score(exporter, tokens):
    """The best derivation's log probability, unpruned, and with a tagger's choice made final."""
    analyser, grammar = exporter.parser.analyser, exporter.model.grammar
    scorer, decoder = analyser.chart_parser.word_scorer, analyser.chart_parser.decoder
    words = analyser.words(tokens)
    tagging = scorer.tag(analyser.vocabulary.batch([words]))
    tags, lattice = tagging.words.tags_of(0), tagging.lattices.of_sentence(0)
    if exporter.model.word_model.reads_lemmas:
        decoder = Decoder(grammar, np.ones(len(grammar.pcfg.coarse[0].rules)))
        unknown = np.array([name.startswith("<any+") for name in exporter.terminals(tokens)])
        terminals = np.full((len(words), 2), -1, np.int32)
        terminals[:, 0] = np.where(unknown, 0, lattice.terminals[:, 1])
        likeliest = np.array(tags)[:, None] == np.array(grammar.pcfg.tags)
        lattice = Lattice(terminals, (likeliest | ~unknown[:, None]).astype(float), 0.0)
    chart = decoder.chart(lattice, Beam(), derivations=True)
    return chart and chart.hypergraph.best_derivation().log_probability


@pytest.mark.parametrize("format", READERS)
@pytest.mark.parametrize("preset", PRESETS)
def test_nltk_finds_our_best_derivation(preset, format):
    exporter = exporter_of(preset)
    grammar, written = READERS[format](exporter.grammar(format))
    parser, outcomes = nltk.ViterbiParser(grammar), Counter()
    for tokens, gold in [(t.words(), t) for t in TREES] + [
        (s.split(), None) for s in NEW_SENTENCES
    ]:
        parse = next(parser.parse(exporter.terminals(tokens)), None)
        assert (parse and math.log(parse.prob())) == pytest.approx(own_score(exporter, tokens))
        restored = exporter.restore(written(parse) if parse else "", tokens)
        assert restored.words() == tokens
        assert gold is None or restored == gold
        outcomes[parse is not None] += 1
    assert outcomes[True] > len(TREES)


@pytest.mark.parametrize("preset", PRESETS)
def test_names_mean_nothing_special_to_any_decoder(preset):
    exporter = exporter_of(preset)
    words = list(dict.fromkeys(word for tree in TREES for word in tree.words()))
    terminals = exporter.terminals(words)
    assert len(set(terminals)) == len(words)
    assert all(re.fullmatch(r"[\w%'.,]+", terminal) for terminal in terminals)
    labels = set(re.findall(r"\((\S+)", "".join(exporter.grammar("discodop"))))
    assert len(labels) == len(exporter.model.grammar.pcfg.symbols)
    assert all(re.fullmatch(r"[A-Za-z0-9/^>-]+", label) for label in labels)


@pytest.fixture(scope="module")
def parsed():
    """An exporter, a sentence and NLTK's parse of it."""
    exporter, tokens = exporter_of("paper"), TREES[0].words()
    parser = nltk.ViterbiParser(read_nltk(exporter.grammar("nltk"))[0])
    return exporter, tokens, one_line(next(parser.parse(exporter.terminals(tokens))))


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (lambda parse: [parse[:-1]], "line 1: this is not one whole tree"),
        (lambda parse: [parse + ")"], "line 1: this is not one whole tree"),
        (lambda parse: [parse + parse], "line 1: this is not one whole tree"),
        (lambda parse: [parse[6:-1]], "line 1: this is not one whole tree"),
        (lambda parse: [f"0 ||| {parse}"], "line 1: this is not one whole tree"),
        (lambda parse: ["(ROOT )"], "line 1: this is not one whole tree"),
        (lambda parse: ["(ROOT " + f"{parse.split()[1]} " * 999 + ")" * 1000], "1: .* levels deep"),
        (lambda parse: [parse.replace("(S", "(Z")], "line 1: the model has no symbol 'Z"),
        (lambda parse: [parse.replace("écrit", "lit")], "line 1: this is no parse of 'Il écrit"),
        (lambda parse: [], "line 1: the parses end before"),
        (lambda parse: [parse, parse], "line 2: there are more parses"),
    ],
)
def test_output_that_does_not_fit_is_refused(parsed, damage, problem):
    exporter, tokens, parse = parsed
    with pytest.raises(tsg.DataError, match=problem):
        list(exporter.restore_all(damage(parse), [tokens]))


@pytest.mark.parametrize("failure", ["", "(ROOT (NOPARSE (NN Il) (NN lit)))"])
def test_empty_and_unparsed_sentences_keep_their_places(parsed, failure, caplog):
    exporter, tokens, parse = parsed
    trees = exporter.restore_all([failure, parse, ""], [["Il", "lit"], [], tokens])
    assert list(map(str, trees)) == ["(ROOT (CL Il) (V lit))", "(ROOT )", str(TREES[0])]
    assert "whose trees are flat: 1" in caplog.text


def test_the_command_goes_there_and_back(parsed, run, tmp_path):
    exporter, tokens, parse = parsed
    exporter.model.save(tmp_path / "m.tsg")
    (tmp_path / "text").write_text(f"\n{' '.join(tokens)}\n", encoding="utf-8")

    def export(arguments, **options):
        return run("export", "-m", "m.tsg", *arguments.split(), cwd=tmp_path, **options).stdout

    assert export("--format cdec --weights w") == "".join(exporter.grammar("cdec"))
    assert (tmp_path / "w").read_text() == "LogP 1\n"
    assert export("--terminals text") == "Il écrit %5BNP%5D puis NP .\n"
    assert export("--restore - --tokens text", stdin=parse) == f"(ROOT )\n{TREES[0]}\n"
    export("--restore - --tokens text -o w", stdin=parse[:-1], status=1)
    assert (tmp_path / "w").read_text() == "LogP 1\n"
    for misuse in (
        "",
        "--format nltk --terminals text",
        "--format nltk --weights w",
        "--format nltk -o m.tsg",
        "--format cdec --weights w -o w",
        "--restore text",
        "--restore - --tokens -",
    ):
        export(misuse, status=2)
