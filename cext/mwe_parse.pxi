# A sentence's parse, and the questions about it that several sources ask.

cimport cython
from libcpp.vector cimport vector
from tsg._bracketing cimport Bracket, Bracketer
from tsg._words cimport (
    ADJECTIVE, ADVERB, CLITIC, DETERMINER, FINITE_VERB, NAME, NOUN, OTHER_VERB, PREPOSITION,
    PRONOUN, PUNCTUATION, SUBORDINATOR, Form, Label, Lemma, WordBatch, WordTables, initial_of,
    lemma_under,
)


cdef enum:
    VERB = FINITE_VERB | OTHER_VERB
    LINK = PREPOSITION | SUBORDINATOR  # what introduces a complement
    NEAR_A_VERB = CLITIC | ADVERB | PRONOUN


cdef struct Token:
    Form* form
    Label* tag
    const Lemma* lemma
    Text* relation
    int head
    short role_bit  # its tag's
    char is_enclitic  # whether it is a clitic that is joined to the end of a verb


cdef Form NO_FORM
NO_FORM.lower = NO_FORM.plain = NO_FORM.preposition = NO_FORM.classes = EMPTY
NO_FORM.link = NO_FORM.determiner = NO_FORM.as_clitic = NO_FORM.as_subject = EMPTY
cdef Label NO_TAG
NO_TAG.name = NO_TAG.role = EMPTY
cdef Lemma NO_LEMMA = Lemma(EMPTY, EMPTY, 0)
cdef Token NO_TOKEN = Token(&NO_FORM, &NO_TAG, &NO_LEMMA, &EMPTY, -1, 0, False)


@cython.final
@cython.no_gc
cdef class Parse:
    """What is known of a sentence's tokens, and its tree. Python reads it through an `Analysis`.

    Any index is safe: beyond the sentence, a token has no head, and all its texts are empty.
    """

    cdef readonly WordTables tables
    cdef readonly Posteriors posteriors
    cdef readonly int length
    cdef vector[Token] tokens
    cdef vector[Bracket] brackets  # children first, and without the root
    cdef Bracketer bracketer  # the one that chose them, if any did
    cdef object owners, given_labels  # they keep the forms and the labels of MWEs alive

    def __init__(self, WordBatch words not None, heads, relations, Posteriors posteriors not None):
        """From the first sentence of a batch."""
        words.require_tags()
        self.start(words, 0, posteriors)
        self.set_tokens(words.forms.data(), words.tags.data())
        self.set_heads(heads, relations)

    cdef int start(self, WordBatch words, Py_ssize_t sentence, Posteriors posteriors) except -1:
        """Take hold of Python's objects, so that the rest can be done without the global lock."""
        self.tables, self.owners, self.posteriors = words.tables, words.owners[sentence], posteriors
        self.length = len(self.owners)
        return 0

    cdef int set_tokens(self, Form** forms, Label** tags) except -1 nogil:
        """Record the tags, and all that follows from them. No token has a head yet."""
        cdef Token* token
        cdef int place
        self.tokens.resize(self.length)
        for place in range(self.length):
            token = &self.tokens[place]
            token.form, token.tag, token.role_bit = forms[place], tags[place], tags[place].role_bit
            token.lemma = lemma_under(token.form, token.tag)
            token.head, token.relation = -1, &token.tag.name
            token.is_enclitic = token.role_bit == CLITIC and (
                token.form.initial == "-"
                or (self.at(place - 1).is_enclitic and self.form(place - 1).is_elided)
            )
        return settle_reflexives(self)

    def set_heads(self, heads, relations):
        cdef int place
        for place, head, relation in zip(range(self.length), heads, relations, strict=True):
            self.tokens[place].head = head
            self.tokens[place].relation = &self.tables.label(relation).name

    # Python's objects, which are made afresh for each call.

    def tags(self):
        return [object_of(token.tag.name) for token in self.tokens]

    def roles(self):
        return [object_of(token.tag.role) for token in self.tokens]

    def lemmas(self):
        return [object_of(token.lemma.text) for token in self.tokens]

    def plain_lemmas(self):
        return [object_of(token.lemma.plain) for token in self.tokens]

    def heads(self):
        return [token.head for token in self.tokens]

    def relations(self):
        return [object_of(token.relation[0]) for token in self.tokens]

    def phrases(self):
        return self.bracketer.as_nodes(self.brackets) if self.brackets.size() else []

    def notation(self, tokens, escape):
        return notation_of(self, tokens, escape)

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
        """The plain one."""
        return self.at(token).lemma.plain

    cdef inline Text tag(self, int token) noexcept nogil:
        return self.at(token).tag.name

    cdef inline Text relation(self, int token) noexcept nogil:
        return self.at(token).relation[0]

    cdef inline Text role(self, int token) noexcept nogil:
        return self.at(token).tag.role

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
            return self.tag(token)
        return self.form(token).link

    # About several.

    cdef Values tags_of(self, Tokens& tokens) noexcept nogil:
        cdef Values tags
        for token in tokens:
            tags.push_back(self.tag(token))
        return tags

    cdef Values lemmas_of(self, Tokens& tokens) noexcept nogil:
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
            self.is_a(first, VERB | CLITIC) or same(self.form(first).plain, self.tables.negator)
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
