"""The result of scoring a system."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from tsg.arrays import Doubles
from tsg.metrics.mwes import BY_LABEL, TOKENS_BY_LABEL
from tsg.metrics.scores import (
    Difference,
    FScore,
    Score,
    f_score,
    paired_test,
    percentages,
    score,
    weighted_mean,
)
from tsg.metrics.tables import difference_table, score_table
from tsg.metrics.tally import Measure
from tsg.trees.display import Table

Totals = Mapping[Measure, Doubles]

TITLES = {
    "mwe": "MWEs",
    "mwe_labelled": "MWEs, labelled",
    "mwe_weighted": "MWEs, weighted mean",
    "mwe_seen": "MWEs, seen",
    "mwe_unseen": "MWEs, unseen",
    "mwe_gappy": "MWEs with a gap",
    "brackets": "Brackets",
    "exact_match": "Exact match",
    "leaf_ancestor_words": "Leaf-ancestor, by word",
    "leaf_ancestor_sentences": "Leaf-ancestor, by sentence",
    "tags": "Tags",
    "parseme_mwe": "PARSEME MWE-based",
    "parseme_tokens": "PARSEME token-based",
    "parseme_continuous": "PARSEME continuous",
    "parseme_gappy": "PARSEME discontinuous",
    "parseme_multi_token": "PARSEME multi-token",
    "parseme_one_token": "PARSEME single-token",
    "parseme_seen": "PARSEME seen",
    "parseme_unseen": "PARSEME unseen",
}
_MEANS = {"mwe_weighted", "exact_match", "leaf_ancestor_words", "leaf_ancestor_sentences", "tags"}


@dataclass(slots=True, frozen=True)
class Evaluation:
    """Percentages, unrounded. `evaluation["mwe"]` is a measure's score."""

    sentences: int
    no_parse: int
    scores: dict[str, Score]
    labels: dict[str, FScore]
    """The MWEs of each label, the most frequent in the gold data first."""
    label_tokens: dict[str, FScore]
    """For cupt, the same by PARSEME's token-based measure."""
    against: dict[str, Difference]
    """The paired test of each measure, if there is a second system."""

    def __getitem__(self, measure: str) -> Score:
        return self.scores[measure]

    def __str__(self) -> str:
        """What `tsg eval` prints."""
        return "\n\n".join([self._summary(), *map(str, self._tables())])

    def __repr__(self) -> str:
        return f"<Evaluation of {self.sentences:,} sentences: MWE F1 {self.as_dict()['mwe']}>"

    def _repr_html_(self) -> str:
        tables = [table._repr_html_() for table in self._tables()]
        return f'<p style="white-space: pre">{self._summary()}</p>{"".join(tables)}'

    def _summary(self) -> str:
        return f"Sentences: {self.sentences:,}    Without a parse: {self.no_parse:,}"

    def _tables(self) -> Iterator[Table]:
        yield score_table("Measure", "Score", {TITLES[name]: self[name] for name in self.scores})
        for title, labels in (("Label", self.labels), ("Label, token-based", self.label_tokens)):
            if labels:
                yield score_table(title, "F1", labels)
        if tests := {TITLES[name]: (self[name], test) for name, test in self.against.items()}:
            yield difference_table(tests)

    def as_dict(self) -> dict[str, Any]:
        """Plain, rounded data for JSON: each measure's value at the top, and the details below."""
        details = _rounded(asdict(self))
        values = {name: entry["value"] for name, entry in details["scores"].items()}
        return {"sentences": self.sentences, "no_parse": self.no_parse, **values, **details}


def summarise(sentences: int, no_parse: int, totals: Totals, second: Totals | None) -> Evaluation:
    """The scores that a system's totals give, tested against a second system's."""
    values = _values(totals)
    others = _values(second) if second else {}
    tests = {name: paired_test(values[name], others[name]) for name in others}
    return Evaluation(
        sentences=sentences,
        no_parse=no_parse,
        scores={
            name: score(values[name]) if name in _MEANS else f_score(totals[Measure(name)])
            for name in values
        },
        labels=_label_scores(totals, BY_LABEL),
        label_tokens=_label_scores(totals, TOKENS_BY_LABEL),
        against={name: test for name, test in tests.items() if test},
    )


def _values(totals: Totals) -> dict[str, Doubles]:
    values = {m.name: percentages(table) for m, table in totals.items() if m.label is None}
    labels = [table for measure, table in totals.items() if measure.name == BY_LABEL]
    values["mwe_weighted"] = weighted_mean(labels, len(values["mwe"]))
    return {name: values[name] for name in TITLES if name in values}


def _label_scores(totals: Totals, name: str) -> dict[str, FScore]:
    scores = {m.label or "": f_score(table) for m, table in totals.items() if m.name == name}
    return dict(sorted(scores.items(), key=lambda item: (-item[1].gold, item[0])))


def _rounded(data: Any, digits: int = 2) -> Any:
    if isinstance(data, dict):
        return {key: _rounded(item, 6 if key == "p_value" else 2) for key, item in data.items()}
    if isinstance(data, tuple):
        return [_rounded(item) for item in data]
    return round(data, digits) if isinstance(data, float) else data
