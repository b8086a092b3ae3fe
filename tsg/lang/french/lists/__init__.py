"""Readers that turn published lists of French expressions into headwords.

A headword has its verb in the infinitive, `se` for a reflexive, `son`, `sa` or `ses` for a
possessive that varies, and `ne pas` in front for an obligatory negation. `quelqu'un` and
`quelque chose` stand for a free complement between two fixed parts. A free complement at the end
leaves only its preposition, and a free direct object leaves nothing.
"""
