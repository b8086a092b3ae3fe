# A sentence's parse, and the questions about it that several sources ask.

cimport cython
from libcpp.vector cimport vector


cdef enum:
    # The roles that the kernel tells apart, as bits, so that one test can ask for any of several.
    FINITE_VERB = 1 << 0
    OTHER_VERB = 1 << 1
    PREPOSITION = 1 << 2
    SUBORDINATOR = 1 << 3
    NOUN = 1 << 4
    NAME = 1 << 5
    ADJECTIVE = 1 << 6
    ADVERB = 1 << 7
    DETERMINER = 1 << 8
    CLITIC = 1 << 9
    PRONOUN = 1 << 10
    PUNCTUATION = 1 << 11

    VERB = FINITE_VERB | OTHER_VERB
    LINK = PREPOSITION | SUBORDINATOR  # what introduces a complement
    NEAR_A_VERB = CLITIC | ADVERB | PRONOUN

cdef dict ROLE_BITS = {
    "finite verb": FINITE_VERB, "other verb": OTHER_VERB, "preposition": PREPOSITION,
    "subordinator": SUBORDINATOR, "noun": NOUN, "name": NAME, "adjective": ADJECTIVE,
    "adverb": ADVERB, "determiner": DETERMINER, "clitic": CLITIC, "pronoun": PRONOUN,
    "punctuation": PUNCTUATION,
}


cdef struct Token:
    int role  # its bit, or 0
    int head


@cython.final
@cython.no_gc
cdef class Parse:
    """An `Analysis`, in the types that the kernel works with. Its lists are by token."""

    cdef vector[Token] tokens
    cdef list words, forms, tags, roles, relations
    cdef list lemmas  # the plain ones
    cdef int length
    cdef object tables, slots

    def __init__(self, analysis):
        self.words, self.tags = as_list(analysis.words), as_list(analysis.tags)
        self.roles, self.lemmas = as_list(analysis.roles), as_list(analysis.plain_lemmas)
        self.relations, self.tables = as_list(analysis.relations), analysis.tables
        self.length, self.slots = len(self.words), self.tables.slot_words
        self.forms = [None] * self.length
        cdef list heads = as_list(analysis.heads)
        cdef int token
        self.tokens.resize(self.length)
        for token in range(self.length):
            self.tokens[token] = Token(ROLE_BITS.get(self.roles[token], 0), heads[token])

    cdef inline bint is_a(self, int token, int roles) noexcept nogil:
        """Whether a token has any of some roles. Beyond the sentence, it has none."""
        return 0 <= token < self.length and self.tokens[token].role & roles != 0

    cdef inline int head(self, int token) noexcept nogil:
        return self.tokens[token].head if 0 <= token < self.length else -1

    cdef inline str role(self, int token):
        """The name of a token's role, or the empty string beyond the sentence."""
        return self.roles[token] if 0 <= token < self.length else ""

    cdef inline Form form(self, int token):
        """It is fetched on first use, since Python makes a `Parse` even to ask one question."""
        if self.forms[token] is None:
            self.forms[token] = form_of(self.words[token], self.slots)
        return <Form>self.forms[token]

    cdef inline str plain(self, int token):
        return self.form(token).plain

    cpdef str link(self, int token):
        """A token's plain form, without any article that is joined to it."""
        return self.form(token).link

    cpdef bint is_link(self, int token) noexcept:
        return self.is_a(token, LINK)

    cdef bint has_any(self, int start, int end, int roles) noexcept nogil:
        """Whether any token of a span has any of some roles."""
        cdef int token
        for token in range(start, end):
            if self.is_a(token, roles):
                return True
        return False

    cpdef str complement_after(self, int token):
        """The next word's role, if it suggests that a complement follows; else the empty string."""
        return self.role(token + 1) if self.is_a(token + 1, LINK) else ""

    cpdef bint ends_in_final(self, tuple tokens) except -1:
        """Whether the last of some tokens is like the *of* of *in spite of*."""
        if len(tokens) < 3 or not self.is_a(tokens[-1], LINK):
            return False
        return self.link(tokens[-1]) in self.slots.finals

    cpdef tuple core(self, tuple tokens):
        """An expression without the words that not everybody counts as a part of it.

        These are its determiners, a verb's plain negation, and a last word that only introduces a
        free complement.
        """
        if len(tokens) < 3:
            return tokens
        if self.ends_in_final(tokens):
            tokens = tokens[:-1]
        cdef int first = tokens[0]
        cdef list core = [token for token in tokens if not self.is_a(token, DETERMINER)]
        if self.is_a(first, VERB | CLITIC) or self.plain(first) == self.slots.negator:
            core = [token for token in core if not self.is_plain_negation(token)]
        return tuple(core) if len(core) > 1 else tokens

    cdef bint is_plain_negation(self, int token) except -1:
        return self.is_a(token, ADVERB) and self.plain(token) in self.slots.plain_negation

    cdef list verb_group(self, int verb):
        """The clitics and adverbs around a verb and around its auxiliaries, nearest first."""
        cdef list before = [], after = []
        cdef int token
        for token in range(verb - 1, -1, -1):
            if self.is_a(token, NEAR_A_VERB):
                before.append(token)
            elif not (self.is_a(token, VERB) and self.head(token) == verb):
                break
        token = verb + 1
        while is_enclitic(self.words, self.roles, token):
            after.append(token)
            token += 1
        return sorted(before + after, key=lambda token: abs(token - verb)) if after else before


cpdef bint is_enclitic(words, roles, int token) except -1:
    """Whether a token is a clitic that is joined to the end of a verb."""
    if token >= len(words) or roles[token] != "clitic":
        return False
    return words[token].lower[0] == "-" or (
        token > 0 and words[token - 1].lower.endswith("'") and is_enclitic(words, roles, token - 1)
    )


cdef inline list as_list(sequence):
    return sequence if type(sequence) is list else list(sequence)


cdef inline list at(list values, tokens):
    """Of a list that is by token, the values at some tokens."""
    cdef int token
    return [values[token] for token in tokens]


cdef inline bint has_gap(tuple tokens) except -1:
    return <int>tokens[-1] - <int>tokens[0] >= len(tokens)


cdef inline bint holds(tuple tokens, int token) except -1:
    """As `token in tokens`, but it compares machine integers."""
    cdef int each
    for each in tokens:
        if each == token:
            return True
    return False


cpdef int shared(tuple tokens, tuple others) except -1:
    """The number of tokens that two sets have in common."""
    cdef int token, count = 0
    for token in tokens:
        count += holds(others, token)
    return count
