"""The word models and span scorers that a model may have."""

from tsg.scorers.blended import BlendedSpans
from tsg.scorers.encoded import EncodedSpans
from tsg.scorers.signatures import Signatures, SmoothedSignatures
from tsg.scorers.spans import LinearSpans
from tsg.scorers.tagger import TaggedLemmas

AnyWordModel = Signatures | SmoothedSignatures | TaggedLemmas
WORD_MODELS: dict[str, type[AnyWordModel]] = {
    "signatures": Signatures,
    "smoothed": SmoothedSignatures,
    "tagger": TaggedLemmas,
}
"""By the value of the setting `lexicon`."""

AnySpanScorer = LinearSpans | BlendedSpans | EncodedSpans
