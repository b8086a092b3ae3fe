"""The spaCy component `tsg`. spaCy imports this module through an entry point."""

from __future__ import annotations

from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from tsg.pipeline.parse.parser import Parser, load


@dataclass(frozen=True)
class Component:
    """Puts a span for each MWE, from its first word to its last, in `doc.spans[spans_key]`.

    A span's `id_` is the lemma. The group's `attrs` hold, by span, the `scores` and the `tokens`:
    the indices of the expression's own words, without its gaps.
    """

    parser: Parser
    spans_key: str
    lines: bool

    def __call__(self, doc: Doc) -> Doc:
        spans, scores, members = [], [], []
        for sentence in self.parser.parse(doc.text, input="lines" if self.lines else "text"):
            for mwe in sentence.mwes:
                tokens = sorted(
                    {
                        token.i
                        for start, end in mwe.offsets
                        for token in _covering(doc, sentence.start + start, sentence.start + end)
                        if not token.is_space
                    }
                )
                spans.append(Span(doc, tokens[0], tokens[-1] + 1, mwe.label, span_id=mwe.lemma))
                scores.append(mwe.probability)
                members.append(tokens)
        attrs = {"scores": scores, "tokens": members}
        doc.spans[self.spans_key] = SpanGroup(doc, name=self.spans_key, attrs=attrs, spans=spans)
        return doc


def _covering(doc: Doc, start: int, end: int) -> Span:
    """spaCy's tokens over some characters, whole even where ours are smaller."""
    span = doc.char_span(start, end, alignment_mode="expand")
    assert span is not None
    return span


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
    lexicon: str | None,
    spans_key: str,
    lines: bool,
) -> Component:
    return Component(load(model, threshold=threshold, lexicon=lexicon), spans_key, lines)
