"""Fragments as lines of text: for a person, a spreadsheet or a program."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from textwrap import indent

from tsg.explore.browse.catalogue import Fragment
from tsg.explore.browse.usage import Occurrence, Usage
from tsg.formats.records import json_line
from tsg.lang.spacing import joined
from tsg.trees.drawing import as_rule, draw, printable, shown_label

_SHOWN_FILLERS = 8
_SHOWN_MEMBERS = 4
_CONTEXT_TOKENS = 8
_RULE_COLUMNS = 26
_FORMULA_MARKS = ("=", "+", "-", "@", '"')


def as_rules(fragments: Sequence[Fragment]) -> Iterator[str]:
    """A table. In a comparison, the other model's figures follow the first's."""
    if fragments:
        heading = f"{'count':>7} {'share':>5} {'P':>7} {'gain':>6}  "
        other = f"│ {'other':>7} {'share':>5} {'P':>7} {'gain':>6}  " if fragments[0].other else ""
        yield f"{heading}{other}fragment\n"
    rules = [fragment.rule for fragment in fragments]
    alike = Counter(rules)
    for fragment, plain in zip(fragments, rules, strict=True):
        rule = as_rule(fragment.tree, tags=True) if alike[plain] > 1 else plain
        figures = _figures(fragment) + (f"│ {_figures(fragment.other)}" if fragment.other else "")
        members = "" if fragment.usage else ", ".join(fragment.members[:_SHOWN_MEMBERS])
        more = ", …" * (len(fragment.members) > _SHOWN_MEMBERS)
        note = _written(fragment) + (f"  {{{printable(members)}{more}}}" if members else "")
        yield f"{figures}{rule:{_RULE_COLUMNS if note else 1}}{note}\n"
        if fragment.usage:
            yield indent(_usage(fragment.usage), " " * 8) + "\n"


def _written(fragment: Fragment) -> str:
    """The written form, where it says more than the rule does."""
    if not fragment.written:
        return ""
    leaves = " ".join([leaf.word or leaf.label for leaf in fragment.tree.leaves()])
    return f"  “{printable(fragment.written)}”" * (fragment.written != leaves)


def _figures(fragment: Fragment) -> str:
    if not fragment.count:
        return f"{'-':>7} {'-':>5} {'-':>7} {'-':>6}  "
    digits = 1 if fragment.count >= 1 else 2
    probability = f"{fragment.probability:{'.4f' if fragment.probability >= 1e-4 else '.0e'}}"
    return (
        f"{fragment.count:7.{digits}f} {fragment.share:5.0%} {probability:>7} "
        f"{fragment.gain:z6.0f}  "
    )


def as_drawings(fragments: Sequence[Fragment]) -> Iterator[str]:
    for fragment in fragments:
        yield f"{fragment.rule}{_written(fragment)}\n{_summary(fragment)}\n"
        if fragment.other:
            yield f"other model: {_summary(fragment.other)}\n"
        yield f"\n{indent(draw(fragment.tree, 96), '    ')}\n\n"
        if fragment.usage:
            yield indent(_usage(fragment.usage), "    ") + "\n"


def _summary(fragment: Fragment) -> str:
    if not fragment.count:
        return "not used"
    return (
        f"count {fragment.count:.2f}, in {fragment.share:.0%} of samples, "
        f"probability {fragment.probability:.2g}, gain {fragment.gain:z.1f} bits"
    )


def _usage(usage: Usage) -> str:
    lines = [f"fits {usage.matches:,} place{'s' * (usage.matches != 1)} in the treebank"]
    for label, fillers in usage.slots if usage.matches else ():
        shown = [f"{text} ({count})" for text, count in fillers[:_SHOWN_FILLERS]]
        more = f" and {len(fillers) - len(shown):,} more" * (len(fillers) > len(shown))
        lines.append(f"{shown_label(label)}: {', '.join(shown)}{more}")
    lines += [f"tree {example.sentence}: {_in_context(example)}" for example in usage.examples]
    return "".join([f"{printable(line)}\n" for line in lines])


def _in_context(example: Occurrence) -> str:
    tokens, (start, end) = list(example.tokens), example.span
    tokens[start] = f"[{tokens[start]}"
    tokens[end - 1] += "]"
    first, last = max(start - _CONTEXT_TOKENS, 0), end + _CONTEXT_TOKENS
    text = joined(tokens[first:last], example.spaces[first:last])
    return "… " * (first > 0) + text + " …" * (last < len(tokens))


def _numbers(fragment: Fragment, prefix: str = "") -> dict[str, float]:
    return {
        f"{prefix}count": round(fragment.count, 4),
        f"{prefix}share": round(fragment.share, 4),
        f"{prefix}probability": float(f"{fragment.probability:.4g}"),
        f"{prefix}gain": round(fragment.gain, 3),
    }


def _record(fragment: Fragment) -> dict[str, object]:
    tree = fragment.tree
    return {
        "rule": as_rule(tree),
        "tree": fragment.brackets,
        "root": tree.label,
        "kind": fragment.kind,
        **_numbers(fragment),
        **(_numbers(fragment.other, "other_") if fragment.other else {}),
        "members": fragment.members,
        "written": fragment.written,
    }


def as_jsonl(fragments: Sequence[Fragment]) -> Iterator[str]:
    for fragment in fragments:
        record = _record(fragment)
        if usage := fragment.usage:
            record["matches"] = usage.matches
            record["slots"] = [slot._asdict() for slot in usage.slots]
            record["examples"] = [
                {name: getattr(example, name) for name in ("sentence", "tokens", "span", "slots")}
                for example in usage.examples
            ]
        yield json_line(record)


def as_tsv(fragments: Sequence[Fragment]) -> Iterator[str]:
    if not fragments:
        yield "\t".join(_record(Fragment("(X )", "frame", 0, 0, 0, 0))) + "\n"
    for index, fragment in enumerate(fragments):
        record = _record(fragment) | {"members": "; ".join(fragment.members)}
        record["root"] = shown_label(str(record["root"]))
        if usage := fragment.usage:
            record["matches"] = usage.matches
            record["fillers"] = " | ".join(
                f"{shown_label(label)}: {'; '.join(f'{text} ({n})' for text, n in fillers)}"
                for label, fillers in usage.slots
            )
            record["examples"] = " | ".join(map(_in_context, usage.examples))
        record["written"] = record.pop("written")  # the last column, whatever the options
        if index == 0:
            yield "\t".join(record) + "\n"
        yield "\t".join(map(tsv_cell, record.values())) + "\n"


def tsv_cell(value: object) -> str:
    """A cell that stays on its line, and whose text no spreadsheet takes for a formula."""
    if not isinstance(value, str):
        return str(value)
    return "'" * value.lstrip().startswith(_FORMULA_MARKS) + printable(value)


WRITERS: dict[str, Callable[[Sequence[Fragment]], Iterator[str]]] = {
    "text": as_rules,
    "tree": as_drawings,
    "tsv": as_tsv,
    "jsonl": as_jsonl,
}
