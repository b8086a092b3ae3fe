"""Parsing with other decoders."""
