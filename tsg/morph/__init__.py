"""The morphological tagger: Czech-style tags for English words, learned by projection.

Only `tagger` and what it imports need the extra `morph`; `projection` and `scores` do not.
"""
