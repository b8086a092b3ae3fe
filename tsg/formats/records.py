"""A parsed sentence as one line of output."""

import json
import re

from tsg.trees.sentence import ParsedSentence

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
# JSON allows these raw, but some readers end a line at them, and terminals obey others.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029]")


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
    """The sentence for a person to read."""
    return f"{sentence}\n"
