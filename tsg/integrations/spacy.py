"""The spaCy component `tsg`. spaCy imports this module through an entry point."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup, Token

from tsg.formats.brackets import parse_tree
from tsg.pipeline.parse.parser import Parser, load
from tsg.trees.sentence import Expression, Offsets, ParsedSentence
from tsg.trees.tree import Tree


@dataclass(frozen=True)
class Component:
    """Puts a span for each MWE, from its first word to its last, in `doc.spans[spans_key]`.

    docs/spacy.md lists the attributes. They are kept as plain data on spans and tokens, which is
    what `Doc.from_docs` carries over: it drops the `attrs` of a group, and a document's own data.
    """

    parser: Parser
    spans_key: str
    lines: bool

    def __call__(self, doc: Doc) -> Doc:
        parsed = self.parser.parse(doc.text, input="lines" if self.lines else "text")
        sentences = [sentence for sentence in parsed if sentence.tokens]
        _add_tags(doc, sentences)
        doc.spans[f"{self.spans_key}_sentences"] = [_with_tree(doc, each) for each in sentences]
        spans = [_with_mwe(doc, sentence, mwe) for sentence in sentences for mwe in sentence.mwes]
        attrs = {
            "scores": [span._.tsg_score for span in spans],
            "tokens": [[token.i for token in span._.tsg_tokens] for span in spans],
        }
        doc.spans[self.spans_key] = SpanGroup(doc, name=self.spans_key, attrs=attrs, spans=spans)
        return doc


def _add_tags(doc: Doc, sentences: list[ParsedSentence]) -> None:
    tags: defaultdict[int, list[str]] = defaultdict(list)
    for sentence in sentences:
        for offsets, tag in zip(sentence.offsets, sentence.tags, strict=True):
            for index in _tokens(doc, sentence, (offsets,)):
                tags[index].append(tag)
    for index, found in tags.items():
        doc[index]._.tsg_tag = " ".join(found)


def _with_tree(doc: Doc, sentence: ParsedSentence) -> Span:
    span = _covering(doc, sentence.start, sentence.start + len(sentence.text))
    span._.tsg_brackets = str(sentence.tree)
    return span


def _with_mwe(doc: Doc, sentence: ParsedSentence, mwe: Expression) -> Span:
    tokens = _tokens(doc, sentence, mwe.offsets)
    span = Span(doc, tokens[0], tokens[-1] + 1, mwe.label, span_id=mwe.lemma)
    # spaCy files data under a span's two ends, which two expressions with gaps may share.
    span._.tsg_mwes[span.id_] = mwe.probability, [index - span.start for index in tokens]
    return span


def _tokens(doc: Doc, sentence: ParsedSentence, offsets: Offsets) -> list[int]:
    spans = [_covering(doc, sentence.start + start, sentence.start + end) for start, end in offsets]
    return sorted({token.i for span in spans for token in span if not token.is_space})


def _covering(doc: Doc, start: int, end: int) -> Span:
    """spaCy's tokens over some characters, whole even where ours are smaller."""
    span = doc.char_span(start, end, alignment_mode="expand")
    assert span is not None
    return span


def _score(span: Span) -> float | None:
    score: float | None = span._.tsg_mwes.get(span.id_, (None, ()))[0]
    return score


def _own_tokens(span: Span) -> list[Token]:
    return [span[place] for place in span._.tsg_mwes.get(span.id_, (None, ()))[1]]


def _tree(span: Span) -> Tree | None:
    return parse_tree(span._.tsg_brackets, any_depth=True) if span._.tsg_brackets else None


Token.set_extension("tsg_tag", default="", force=True)
Span.set_extension("tsg_mwes", default={}, force=True)
Span.set_extension("tsg_brackets", default="", force=True)
Span.set_extension("tsg_score", getter=_score, force=True)
Span.set_extension("tsg_tokens", getter=_own_tokens, force=True)
Span.set_extension("tsg_tree", getter=_tree, force=True)


@Language.factory(
    "tsg",
    assigns=["doc.spans"],
    default_config={
        "model": None,
        "threshold": None,
        "lexicon": None,
        "spans_key": "mwes",
        "lines": False,
    },
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    threshold: float | None,
    lexicon: str | list[str] | None,
    spans_key: str,
    lines: bool,
) -> Component:
    return Component(load(model, threshold=threshold, lexicon=lexicon), spans_key, lines)
