"""Python's view of the kernel's candidates."""

import gc
import pickle

import numpy as np
import pytest

from tsg._mwe import Posteriors, identity
from tsg.mwe.candidates import Candidates, Origin
from tsg.mwe.finder import gather_evidence
from tsg.mwe.sources.context import Surroundings
from tsg.mwe.sources.lists import Lists
from tsg.mwe.sources.neighbours import Neighbours
from tsg.mwe.sources.usage import Usage

SENTENCE = "(SENT (VN (CLS il) (V perd)) (ADV souvent) (NP (NC pied)) (PP (P à) (NC Lyon)))"


def test_the_same_tokens_give_the_same_candidate(analyse):
    candidates = Candidates(analyse(SENTENCE))
    first = candidates.propose((1, 3), Origin.CHART)
    assert candidates.propose((1, 3), Origin.KNOWN) is first is candidates.get((1, 3))
    assert first.kind == (Origin.CHART, True)
    assert candidates.get((1, 2)) is None
    with pytest.raises(ValueError, match="no tokens"):
        candidates.propose((), Origin.CHART)


def test_a_candidate_outlives_its_sentence_and_its_sources(analyse, word_list):
    lists = Lists(own=(word_list(("perdre pied", "verb"), name="".join(["my", " list"])),))
    (found,) = gather_evidence([lists], analyse(SENTENCE), legible=False)
    del lists
    gc.collect()
    # Memory that had been freed would now be used again.
    filler = [f"{number:11}" for number in range(100_000)]
    assert (found.citation, found.listed_as, found.knowers) == ("perdre pied", "verb", ("my list",))
    del filler


def test_facts_have_the_same_identities_whether_or_not_they_are_written_out(analyse, word_list):
    sources = [Lists(own=(word_list("perdre pied"),)), Surroundings(), Usage(), Neighbours()]
    (legible,) = gather_evidence(sources, analyse(SENTENCE))
    (other,) = gather_evidence(sources, analyse(SENTENCE), legible=False)
    assert len(legible.facts) > 20
    assert not other.facts
    identities, _ = other.packed()
    written = [*legible.facts, *legible.measures]
    assert np.frombuffer(identities, np.uint64).tolist() == list(map(identity, written))


def test_the_labels_of_a_span_add_up_to_its_posterior_as_an_mwe():
    phrases = [(0, 2, "MWN", 0.25), (0, 2, "NP", 0.9), (2, 4, "MWP", 0.6), (0, 2, "MWA", 0.5)]
    posteriors = pickle.loads(pickle.dumps(Posteriors(phrases)))
    assert list(posteriors) == phrases
    assert posteriors.mwes() == [(0, 2, "MWA", 0.75), (2, 4, "MWP", 0.6)]
