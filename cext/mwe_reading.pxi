# From a batch's charts to its parses, and from its MWEs to the trees that agree with them.

cimport cython
from heads cimport Headed, Relation, find_heads
from libc.stdint cimport uint8_t
from libcpp.vector cimport vector
from tsg._forest cimport Chart, Item

from tsg.trees.tree import is_mwe

cdef double NOTABLE_POSTERIOR = 0.02  # the least that is evidence, unless its phrase is an MWE


# A coarse symbol, as it is read.
cdef struct Meaning:
    Label* lowest  # the last of its labels
    Text outer_mwe, inner_mwe  # the first and the last that are an MWE's, or EMPTY
    bint is_tag, is_phrase


@cython.final
cdef class ChartReader:
    """A tree has the brackets that maximise the sum of posterior less `threshold`.

    It is refused if more than `deepest` phrases hold one of its tokens.
    """

    cdef Bracketer bracketer
    cdef WordTables tables
    cdef vector[Meaning] meanings  # by symbol
    cdef double threshold
    cdef int deepest

    def __init__(
        self, Bracketer bracketer not None, WordTables tables not None, threshold, deepest
    ):
        cdef Meaning meaning
        self.bracketer, self.tables = bracketer, tables
        self.threshold, self.deepest = threshold, deepest
        for kind, labels, *_ in bracketer.symbols:
            mwes = [label for label in labels if is_mwe(label)] or [""]
            meaning.lowest = tables.label(labels[len(labels) - 1])
            meaning.outer_mwe, meaning.inner_mwe = text_of(mwes[0]), text_of(mwes[len(mwes) - 1])
            meaning.is_tag, meaning.is_phrase = kind == "tag", kind == "phrase"
            self.meanings.push_back(meaning)

    def read(
        self, list charts not None, WordBatch words not None, const uint8_t[::1] sure,
        vector[bint] are_free, derivations=None,
    ):
        """The `Parse` of each sentence that has a chart and a tree, and None for any other.

        A token that is `sure` keeps the tag that it has among the `words`. Unless a sentence's tags
        `are_free`, they must stay among the chart's. Any `derivations` give each sentence's tags
        and tree, as rows of (start, end, symbol).
        """
        cdef Py_ssize_t k, count = len(charts)
        cdef list parses = [None] * count
        cdef vector[PyObject*] chart_of, parse_of
        cdef vector[vector[Item]] derived = vector[vector[Item]](count)
        cdef vector[bint] is_read = vector[bint](count)
        cdef Posteriors posteriors
        cdef Chart chart
        cdef tuple labels = (self.bracketer, self.tables)
        words.require_tags()
        assert count == <Py_ssize_t>are_free.size() == len(words.sentences)
        assert len(sure) == words.starts.back()
        for k, chart in enumerate(charts):
            if chart is not None:
                posteriors, parses[k] = Posteriors.__new__(Posteriors), Parse.__new__(Parse)
                posteriors.labels = labels
                (<Parse>parses[k]).start(words, k, posteriors)
                (<Parse>parses[k]).bracketer = self.bracketer
                for start, end, symbol in derivations[k] if derivations else ():
                    derived[k].push_back(Item(start, end, symbol, 1))
            chart_of.push_back(<PyObject*>chart)
            parse_of.push_back(<PyObject*>parses[k])
        with nogil:
            for k in range(count):
                is_read[k] = chart_of[k] != <PyObject*>None and self.read_one(
                    <Parse>parse_of[k], (<Chart>chart_of[k]).items, derived[k],
                    words, words.starts[k], &sure[words.starts[k]],
                )
                if is_read[k] and are_free[k]:
                    mend_clitic_tags(<Parse>parse_of[k])
        return [parses[k] if is_read[k] else None for k in range(count)]

    cdef bint read_one(
        self, Parse parse, vector[Item]& items, vector[Item]& derived,
        WordBatch words, int first, const uint8_t* sure,
    ) except -1 nogil:
        """Fill the parse of the sentence from this `first` token. False if it is too deep."""
        cdef vector[Label*] tags = self.likeliest_tags(
            items if derived.empty() else derived, parse.length
        )
        cdef Item node
        cdef int token
        if derived.empty():
            parse.brackets = self.bracketer.choose(items, self.threshold, NULL)
            for token in range(parse.length):
                tags[token] = words.tags[first + token] if sure[token] else tags[token]
        for node in derived:
            if self.meanings[node.symbol].is_phrase:
                label = self.meanings[node.symbol].lowest.name
                parse.brackets.push_back(Bracket(node.start, node.end, node.symbol, label))
        if self.is_too_deep(parse):
            return False
        parse.set_tokens(&words.forms[first], tags.data())
        self.add_heads(parse)
        self.add_posteriors(items, parse.posteriors.phrases)
        return True

    cdef vector[Label*] likeliest_tags(self, vector[Item]& items, int length) noexcept nogil:
        cdef vector[double] likeliest = vector[double](length, -1)
        cdef vector[Label*] tags
        cdef Item item
        tags.resize(length, &NO_TAG)
        for item in items:
            if self.meanings[item.symbol].is_tag and item.posterior > likeliest[item.start]:
                tags[item.start] = self.meanings[item.symbol].lowest
                likeliest[item.start] = item.posterior
        return tags

    cdef bint is_too_deep(self, Parse parse) noexcept nogil:
        cdef vector[int] changes = vector[int](parse.length + 1)  # in the depth, before each token
        cdef Bracket bracket
        cdef int depth = 0
        for bracket in parse.brackets:
            changes[bracket.start] += self.bracketer.chains[bracket.symbol].size()
            changes[bracket.end] -= self.bracketer.chains[bracket.symbol].size()
        for change in changes:
            depth += change
            if depth > self.deepest:
                return True
        return False

    cdef int add_heads(self, Parse parse) except -1 nogil:
        cdef vector[Headed] phrases
        cdef vector[Relation] relations
        cdef Bracket bracket
        cdef int token
        for bracket in parse.brackets:
            label = self.meanings[bracket.symbol].lowest
            phrases.push_back(Headed(bracket.start, bracket.end, &label.name, &label.head_rule))
        for token in range(parse.length):
            relations.push_back(parse.tokens[token].relation)
        cdef vector[int] heads = find_heads(phrases, relations)
        for token in range(parse.length):
            parse.tokens[token].head, parse.tokens[token].relation = heads[token], relations[token]
        return 0

    cdef int add_posteriors(self, vector[Item]& items, vector[Posterior]& notable) except -1 nogil:
        cdef Meaning* meaning
        cdef Item item
        cdef bint is_an_mwe
        for item in items:
            meaning = &self.meanings[item.symbol]
            is_an_mwe = not is_empty(meaning.outer_mwe)
            if meaning.is_phrase and (is_an_mwe or item.posterior >= NOTABLE_POSTERIOR):
                label = meaning.outer_mwe if is_an_mwe else meaning.lowest.name
                notable.push_back(Posterior(item.start, item.end, label, is_an_mwe, item.posterior))
        return 0

    def bracket_mwes(self, analyses, bint brackets_one_word):
        """Give each tree the outermost of its analysis's MWEs that fit a bracket, and no others.

        It may be called only once for an analysis.
        """
        cdef list charted = [analysis for analysis in analyses if analysis.chart is not None]
        cdef vector[vector[Bracket]] wanted = vector[vector[Bracket]](len(charted))
        cdef vector[PyObject*] chart_of, parse_of
        cdef Parse parse
        cdef size_t k
        for k, analysis in enumerate(charted):
            parse = analysis.parse
            if analysis.mwes:
                wanted[k] = outermost_brackets(analysis.mwes, brackets_one_word)
                parse.given_labels = [mwe.labels for mwe in analysis.mwes]
            chart_of.push_back(<PyObject*><Chart?>analysis.chart)
            parse_of.push_back(<PyObject*>parse)
        with nogil:
            for k in range(wanted.size()):
                if not self.has_just(<Parse>parse_of[k], wanted[k]):
                    (<Parse>parse_of[k]).brackets = self.bracketer.choose(
                        (<Chart>chart_of[k]).items, self.threshold, &wanted[k]
                    )

    cdef bint has_just(self, Parse parse, vector[Bracket]& wanted) noexcept nogil:
        """Whether a tree has these MWEs, which go from left to right, and no others."""
        cdef Bracket bracket
        cdef size_t found = 0
        for bracket in parse.brackets:
            label = self.meanings[bracket.symbol].inner_mwe
            if is_empty(label):
                continue
            if found == wanted.size() or not same(label, wanted[found].label):
                return False
            if bracket.start != wanted[found].start or bracket.end != wanted[found].end:
                return False
            found += 1
        return found == wanted.size()


cdef vector[Bracket] outermost_brackets(mwes, bint brackets_one_word) except *:
    """The `mwes` go from left to right, with the outer before the inner."""
    cdef vector[Bracket] brackets
    cdef Proposal* mwe
    cdef int reached = 0
    for view in mwes:
        mwe = (<Candidate?>view).proposal
        if mwe.first >= reached and (mwe.fits_a_bracket or brackets_one_word):
            reached = mwe.last + 1
            brackets.push_back(Bracket(mwe.first, reached, -1, mwe.labels.label))
    return brackets
