"""A parsed sentence as one line of output."""

import heapq
import json
import re
from collections import Counter

from tsg.trees.sentence import ParsedSentence

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
# JSON allows these raw, but some readers end a line at them, and terminals obey others.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029]")
_UNSAFE_ON_SCREEN = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BREAKING_SPACE = re.compile(r"[^\S\xa0\u202f]+")


def as_tree(sentence: ParsedSentence) -> str:
    """The tree in bracket notation."""
    return f"{sentence.tree}\n"


def as_jsonl(sentence: ParsedSentence) -> str:
    """The whole analysis as a JSON object."""
    record = {
        "source": sentence.source,
        "id": sentence.id,
        "start": sentence.start,
        "text": sentence.text,
        "tokens": sentence.tokens,
        "tags": sentence.tags,
        "tree": str(sentence.tree),
        "status": sentence.status,
        "mwes": [
            {
                "label": expression.label,
                "text": expression.text,
                "lemma": expression.lemma,
                "tokens": expression.tokens,
                "offsets": expression.offsets,
                "probability": round(expression.probability, 4),
            }
            for expression in sentence.mwes
        ],
    }
    line = _encode(record)
    if not line.isprintable():
        line = _UNSAFE_IN_JSON.sub(lambda match: json.dumps(match[0])[1:-1], line)
    return line + "\n"


def as_text(sentence: ParsedSentence) -> str:
    """The sentence for a person to read, with each expression as `[LABEL its words]`.

    The unbroken stretches of an MWE share a number: `[LABEL#1 one] gap [LABEL#1 another]`.
    """
    line = _marked(sentence) if sentence.mwes else sentence.text
    if not line.isprintable():
        line = _BREAKING_SPACE.sub(" ", line)
        line = _UNSAFE_ON_SCREEN.sub(lambda match: ascii(match[0])[1:-1], line)
    return line.strip() + ("  (partial)\n" if sentence.status == "partial" else "\n")


def _marked(sentence: ParsedSentence) -> str:
    stretches = nested_stretches(sentence)
    counts = Counter([index for _, _, index in stretches])
    numbers: dict[int, int] = {}
    marks = []
    for start, end, index in stretches:
        label = sentence.mwes[index].label
        if counts[index] > 1:
            label += f"#{numbers.setdefault(index, len(numbers) + 1)}"
        marks += [(start, f"[{label} "), (end, "]")]
    # The sort is stable, so at one offset earlier stretches close before later ones open.
    marks.sort(key=lambda mark: mark[0])
    texts = []
    done = 0
    for offset, mark in marks:
        texts += [sentence.text[done:offset], mark]
        done = offset
    return "".join(texts) + sentence.text[done:]


def nested_stretches(sentence: ParsedSentence) -> list[tuple[int, int, int]]:
    """Each stretch's offsets and expression, outermost first. One that crosses another is cut."""
    waiting = sorted(
        (start, -end, index)
        for index, expression in enumerate(sentence.mwes)
        for start, end in expression.offsets
    )
    stretches = []
    open_ends: list[int] = []
    while waiting:
        start, negated_end, index = heapq.heappop(waiting)
        end = -negated_end
        while open_ends and open_ends[-1] <= start:
            open_ends.pop()
        if open_ends and open_ends[-1] < end:
            rest = sentence.text[open_ends[-1] : end].lstrip()
            heapq.heappush(waiting, (end - len(rest), negated_end, index))
            end = open_ends[-1]
        open_ends.append(end)
        stretches.append((start, end, index))
    return stretches
