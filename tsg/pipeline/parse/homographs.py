"""Tokens that are a noun or a verb with its clitic, where only a parse can tell which."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tsg.lang.keys import HYPHENS, MarkedTokens
from tsg.lang.tokenise import Tokeniser
from tsg.lang.universal import universal_tag
from tsg.trees.sentence import ParsedSentence, Sentence

Parse = Callable[[Sequence[Sentence]], list[ParsedSentence]]

_HYPHENS = f"-{HYPHENS}"
_BEFORE_A_NOUN = frozenset({"ADJ", "ADP", "AUX", "DET", "NUM", "VERB"})


def with_homographs_settled(sentence: Sentence, tokeniser: Tokeniser, parse: Parse) -> Sentence:
    """A sentence with each homograph cut in two if, as a verb, it makes an expression.

    The verb and its clitic alone prove nothing, so the expression must have some other word.
    """
    if not any(map(sentence.text.__contains__, _HYPHENS)):
        return sentence
    for index in reversed(tokeniser.homographs_in(sentence.tokens)):
        if (cut := _cut_at_hyphen(sentence, index)) and _is_verb(parse([cut])[0], index):
            sentence = cut
    return sentence


def _is_verb(parsed: ParsedSentence, index: int) -> bool:
    if index and universal_tag(parsed.tags[index - 1]) in _BEFORE_A_NOUN:
        return False
    return any(index in mwe.tokens and set(mwe.tokens) - {index, index + 1} for mwe in parsed.mwes)


def _cut_at_hyphen(sentence: Sentence, index: int) -> Sentence | None:
    """The sentence with one token cut before its last hyphen, if that is written as one."""
    tokens, offsets = sentence.tokens, sentence.offsets
    if (hyphen := _last_hyphen(tokens[index])) <= 0:
        return None
    halves = _with_halves(tokens, index)
    if isinstance(tokens, MarkedTokens):
        halves = MarkedTokens(halves)
        halves.plain = _with_halves(tokens.plain, index)
    start, end = offsets[index]
    places = (start, start + hyphen), (start + hyphen, end)
    return replace(
        sentence, tokens=halves, offsets=(*offsets[:index], *places, *offsets[index + 1 :])
    )


def _with_halves(tokens: Sequence[str], index: int) -> tuple[str, ...]:
    token = tokens[index]
    hyphen = _last_hyphen(token)
    return (*tokens[:index], token[:hyphen], token[hyphen:], *tokens[index + 1 :])


def _last_hyphen(token: str) -> int:
    return max(map(token.rfind, _HYPHENS))
