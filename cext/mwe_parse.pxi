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
    Form* form
    Text tag, role, relation
    Text lemma  # the plain one
    int role_bit  # or 0
    int head
    bint is_enclitic


cdef Token NO_TOKEN = Token(&NO_FORM, EMPTY, EMPTY, EMPTY, EMPTY, 0, -1, False)


@cython.final
@cython.no_gc
cdef class Parse:
    """An `Analysis`, in the types that the kernel works with.

    Any index is safe: beyond the sentence, a token has no head, and all its texts are empty.
    """

    cdef vector[Token] tokens
    cdef int length
    cdef Posteriors posteriors
    cdef Text negator, partitive, reflexive  # from the language's tables
    cdef tuple objects  # they keep the texts and the forms alive

    def __init__(self, analysis):
        tables, heads = analysis.tables, analysis.heads
        slots = tables.slot_words
        cdef tuple words = tuple(analysis.words), roles = tuple(analysis.roles)
        cdef tuple tags = tuple(analysis.tags), relations = tuple(analysis.relations)
        cdef tuple lemmas = tuple(analysis.plain_lemmas)
        cdef list forms = [form_of(word, slots) for word in words]
        self.objects = tables, forms, tags, roles, relations, lemmas
        self.length, self.posteriors = len(words), analysis.posteriors
        self.negator, self.partitive = text_of(slots.negator), text_of(slots.partitive)
        self.reflexive = text_of(tables.persons.reflexive)
        if not self.length == len(tags) == len(roles) == len(relations) == len(lemmas):
            raise ValueError("the sentence has not been tagged")
        self.tokens.resize(self.length)
        cdef int place
        cdef Token* token
        for place in range(self.length):
            token = &self.tokens[place]
            token.form, token.head = &(<WordForm>forms[place]).form, heads[place]
            token.tag, token.relation = text_of(tags[place]), text_of(relations[place])
            token.role, token.role_bit = text_of(roles[place]), ROLE_BITS.get(roles[place], 0)
            token.lemma = text_of(lemmas[place])
            token.is_enclitic = token.role_bit == CLITIC and is_enclitic(words, roles, place)

    # The questions that Python asks. tsg/mwe/analysis.py says what they mean.

    def core(self, tuple tokens):
        return tuple_of(self.core_of(tokens_from(tokens)))

    def ends_in_final(self, tuple tokens):
        return self.has_final(tokens_from(tokens))

    def complement_after(self, int token):
        return object_of(self.complement_role(token))

    def neighbour(self, int token):
        return object_of(self.as_neighbour(token))

    # About one token.

    cdef inline Token* at(self, int token) noexcept nogil:
        return &self.tokens[token] if 0 <= token < self.length else &NO_TOKEN

    cdef inline Form* form(self, int token) noexcept nogil:
        return self.at(token).form

    cdef inline Text lemma(self, int token) noexcept nogil:
        return self.at(token).lemma

    cdef inline Text role(self, int token) noexcept nogil:
        return self.at(token).role

    cdef inline int head(self, int token) noexcept nogil:
        return self.at(token).head

    cdef inline bint is_a(self, int token, int roles) noexcept nogil:
        """Whether a token has any of some roles."""
        return self.at(token).role_bit & roles != 0

    cdef Text complement_role(self, int token) noexcept nogil:
        """The next word's role, if it suggests that a complement follows; else EMPTY."""
        return self.role(token + 1) if self.is_a(token + 1, LINK) else EMPTY

    cdef Text as_neighbour(self, int token) noexcept nogil:
        """A content word's tag, or a function word itself."""
        if self.is_a(token, NOUN | NAME | ADJECTIVE | VERB):
            return self.at(token).tag
        return self.form(token).link

    # About several.

    cdef Values tags(self, Tokens& tokens) noexcept nogil:
        cdef Values tags
        for token in tokens:
            tags.push_back(self.at(token).tag)
        return tags

    cdef Values lemmas(self, Tokens& tokens) noexcept nogil:
        cdef Values lemmas
        for token in tokens:
            lemmas.push_back(self.lemma(token))
        return lemmas

    cdef bint has_any(self, int start, int end, int roles) noexcept nogil:
        """Whether any token of a span has any of some roles."""
        cdef int token
        for token in range(start, end):
            if self.is_a(token, roles):
                return True
        return False

    cdef bint has_final(self, Tokens& tokens) noexcept nogil:
        """Whether the last of some tokens is like the *of* of *in spite of*."""
        cdef int last = tokens.back()
        return tokens.size() >= 3 and self.is_a(last, LINK) and self.form(last).is_final

    cdef Tokens core_of(self, Tokens tokens) noexcept nogil:
        """An expression without the words that not everybody counts as a part of it.

        These are its determiners, a verb's plain negation, and a last word that only introduces a
        free complement.
        """
        if tokens.size() < 3:
            return tokens
        if self.has_final(tokens):
            tokens.pop_back()
        cdef int first = tokens[0]
        cdef bint is_verbal = (
            self.is_a(first, VERB | CLITIC) or same(self.form(first).plain, self.negator)
        )
        cdef Tokens core
        for token in tokens:
            if not (self.is_a(token, DETERMINER) or (is_verbal and self.is_plain_negation(token))):
                core.push_back(token)
        return core if core.size() > 1 else tokens

    cdef inline bint is_plain_negation(self, int token) noexcept nogil:
        return self.is_a(token, ADVERB) and self.form(token).is_plain_negation

    cdef Tokens verb_group(self, int verb) noexcept nogil:
        """The clitics and adverbs around a verb and around its auxiliaries, nearest first."""
        cdef int before = verb - 1, after = verb + 1
        cdef bint goes_left = True, goes_right = True
        cdef Tokens group
        while goes_left or goes_right:
            if goes_left and self.is_a(before, NEAR_A_VERB):
                group.push_back(before)
            elif not (self.is_a(before, VERB) and self.head(before) == verb):
                goes_left = False
            goes_right = goes_right and self.at(after).is_enclitic
            if goes_right:
                group.push_back(after)
            before, after = before - 1, after + 1
        return group


cpdef bint is_enclitic(words, roles, int token) except -1:
    """Whether a token is a clitic that is joined to the end of a verb."""
    if token >= len(words) or roles[token] != "clitic":
        return False
    return words[token].lower[0] == "-" or (
        token > 0 and words[token - 1].lower.endswith("'") and is_enclitic(words, roles, token - 1)
    )
