# Whether a clitic such as *me* is reflexive, which it is only if its subject agrees.
#
# A tagger sees two words on each side, which is often too few to tell. A *person* is a text such
# as `1s` or `3p`, as in the `Persons` of tsg/lang/tables.py.

cdef Text SPEAKER = text_of("1s")  # the person that no imperative has


cdef int settle_reflexives(Parse parse) except -1 nogil:
    """Give each such clitic the lemma of a reflexive, or that of an object."""
    cdef int token
    for token in range(parse.length):
        if parse.is_a(token, CLITIC) and parse.form(token).as_object:
            if agrees(token, parse.form(token).as_clitic, parse):
                parse.tokens[token].lemma = parse.tables.reflexive
            else:
                parse.tokens[token].lemma = parse.form(token).as_object
    return 0


cdef int mend_clitic_tags(Parse parse) except -1 nogil:
    """Change the tags that say otherwise than those lemmas."""
    cdef vector[Label*]* tags = &parse.tables.clitic_tags  # of an object, and of a reflexive
    cdef Token* token
    cdef int place
    for place in range(parse.length if tags.size() else 0):
        token = &parse.tokens[place]
        if token.form.as_object and (token.tag == tags.front() or token.tag == tags.back()):
            token.tag = tags.back() if is_reflexive(place, parse) else tags.front()
    return 0


cdef inline bint is_reflexive(int token, Parse parse) noexcept nogil:
    return same(parse.at(token).lemma.text, parse.tables.reflexive.text)


cdef bint agrees(int clitic, Text person, Parse parse) noexcept nogil:
    cdef bint follows = parse.at(clitic).is_enclitic
    cdef int other, verb = nearest_verb(clitic, -1 if follows else 1, parse)
    if verb < 0:
        return False
    # In "vous vous trompez", the first is the subject.
    for other in range(clitic + 1, verb):
        if same(parse.form(other).lower, parse.form(clitic).lower):
            return False
    if not parse.is_a(verb, FINITE_VERB):
        return may_control(clitic, person, parse)
    subject = subject_person(verb, clitic, parse)
    if not is_empty(subject):
        return same(subject, person)
    if not is_among(person, parse.form(verb).agreements):
        return False
    # With no subject pronoun, the verb is an imperative, or else its subject is further off.
    if is_empty(parse.form(clitic).as_subject) or is_singular(person):
        if follows:
            return not same(person, SPEAKER)
        return not may_be_third(parse.form(verb)) or is_mentioned(person, 0, clitic, parse)
    # This clitic could be the subject itself: "venez-vous ?" against "dépêchez-vous !".
    return follows and is_reflexive(clitic, parse)


cdef int nearest_verb(int start, int step, Parse parse) noexcept nogil:
    """The verb on one side of a token, with only clitics and adverbs between them, or -1."""
    cdef int token = start + step
    while parse.is_a(token, CLITIC | ADVERB):
        token += step
    return token if parse.is_a(token, VERB) else -1


cdef Text subject_person(int verb, int clitic, Parse parse) noexcept nogil:
    """That of a finite verb's subject pronoun, if it has one besides `clitic`; else EMPTY."""
    cdef int token, start = verb
    while parse.is_a(start - 1, NEAR_A_VERB):
        start -= 1
    for token in range(start, clitic if 0 <= clitic < verb else verb):
        if not is_empty(parse.form(token).as_subject):
            return parse.form(token).as_subject
    if clitic < verb and parse.at(verb + 1).is_enclitic:
        return parse.form(verb + 1).as_subject
    return EMPTY


cdef bint may_control(int clitic, Text person, Parse parse) noexcept nogil:
    """Whether the unspoken subject of an infinitive or a participle may be of this person."""
    cdef int governor = nearest_verb(clitic, -1, parse)
    if not parse.is_a(governor, FINITE_VERB):
        return not parse.has_any(0, clitic, FINITE_VERB) or is_mentioned(person, 0, clitic, parse)
    if is_among(parse.at(governor).lemma.text, parse.tables.impersonal_verbs):
        return True
    subject = subject_person(governor, -1, parse)
    return (
        same(subject, person)
        or (is_empty(subject) and is_among(person, parse.form(governor).agreements))
        or is_mentioned(person, governor - 1, clitic, parse)
    )


cdef bint is_mentioned(Text person, int start, int end, Parse parse) noexcept nogil:
    """Whether a pronoun or a verb in a span can only be of this person."""
    cdef int token
    for token in range(start, end):
        form = parse.form(token)
        if same(form.as_subject, person) or same(form.as_clitic, person):
            return True
        if form.agreements.size() == 1 and same(form.agreements[0], person):
            return True
    return False


cdef inline bint is_singular(Text person) noexcept nogil:
    return character_of(person.item, length_of(person.item) - 1) == "s"


cdef bint may_be_third(Form* verb) noexcept nogil:
    for agreement in verb.agreements:
        if character_of(agreement.item, 0) == "3":
            return True
    return False
