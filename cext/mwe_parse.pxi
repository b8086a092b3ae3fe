# A sentence's parse, and the questions about it that several sources ask.

cimport cython


@cython.final
cdef class Parse:
    """The lists of an `Analysis`, under types that the kernel can use. It copies none of them."""

    cdef list words, tags, roles, heads, relations
    cdef list lemmas  # the plain ones
    cdef int length
    cdef object tables, slots

    def __init__(self, analysis):
        self.words, self.tags = as_list(analysis.words), as_list(analysis.tags)
        self.roles, self.lemmas = as_list(analysis.roles), as_list(analysis.plain_lemmas)
        self.heads, self.relations = as_list(analysis.heads), as_list(analysis.relations)
        self.length, self.tables = len(self.words), analysis.tables
        self.slots = self.tables.slot_words

    cdef inline str role(self, int token):
        """A token's role, or the empty string beyond the sentence."""
        return self.roles[token] if 0 <= token < self.length else ""

    cdef inline int head(self, int token) except? -2:
        return self.heads[token]

    cdef inline str plain(self, int token):
        return self.words[token].plain

    cdef inline str preposition(self, int token):
        """The preposition that a token joins to an article, or else the empty string."""
        return self.words[token].preposition

    cpdef str link(self, int token):
        """A token's plain form, without any article that is joined to it."""
        return self.preposition(token) or self.plain(token)

    cdef inline bint is_verb(self, int token) except -1:
        return self.role(token) in ("finite verb", "other verb")

    cpdef bint is_link(self, int token) except -1:
        """Whether a token is of a class that introduces complements."""
        return self.role(token) in ("preposition", "subordinator")

    cpdef str complement_after(self, int token):
        """The next word's role, if it suggests that a complement follows; else the empty string."""
        return self.role(token + 1) if self.is_link(token + 1) else ""

    cpdef bint ends_in_final(self, tuple tokens) except -1:
        """Whether the last of some tokens is like the *of* of *in spite of*."""
        if len(tokens) < 3 or not self.is_link(tokens[-1]):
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
        cdef list core = [token for token in tokens if self.role(token) != "determiner"]
        if (
            self.is_verb(first)
            or self.role(first) == "clitic"
            or self.plain(first) == self.slots.negator
        ):
            core = [token for token in core if not self.is_plain_negation(token)]
        return tuple(core) if len(core) > 1 else tokens

    cdef bint is_plain_negation(self, int token) except -1:
        return self.role(token) == "adverb" and self.plain(token) in self.slots.plain_negation

    cdef list verb_group(self, int verb):
        """The clitics and adverbs around a verb and around its auxiliaries, nearest first."""
        cdef list before = [], after = []
        cdef int token
        for token in range(verb - 1, -1, -1):
            if self.role(token) in ("clitic", "adverb", "pronoun"):
                before.append(token)
            elif not (self.is_verb(token) and self.head(token) == verb):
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
