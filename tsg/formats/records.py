"""A parsed sentence as one line of output."""

import json
import re

from tsg.trees.sentence import ParsedSentence

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
# JSON allows these raw, but some readers end a line at them, and terminals obey others.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029]")


def as_tree(sentence: ParsedSentence) -> str:
    """The tree in bracket notation."""
    return sentence.notation() + "\n"


def as_jsonl(sentence: ParsedSentence) -> str:
    """The whole analysis as a JSON object."""
    record: dict[str, object] = {
        "source": sentence.source,
        "id": sentence.id,
        "start": sentence.start,
        "text": sentence.text,
        "tokens": sentence.tokens,
        "tags": sentence.tags,
        "tree": sentence.notation(),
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
    if sentence.kbest is not None:
        record["kbest"] = [
            {"tree": str(tree), "score": round(score, 4), "probability": float(f"{share:.4g}")}
            for tree, score, share in sentence.kbest
        ]
    return json_line(record)


def json_line(record: object) -> str:
    """A record of JSON Lines."""
    line = _encode(record)
    if not line.isprintable():
        line = _UNSAFE_IN_JSON.sub(lambda match: json.dumps(match[0])[1:-1], line)
    return line + "\n"


def as_text(sentence: ParsedSentence) -> str:
    """The sentence for a person to read."""
    return f"{sentence}\n"
