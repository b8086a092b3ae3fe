"""Laying MWEs over a treebank as brackets."""

from tsg.pipeline.graft.grafting import graft_layer, graft_list

__all__ = ["graft_layer", "graft_list"]
