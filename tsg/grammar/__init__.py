"""The PCFG, and the fragments with their weights."""
