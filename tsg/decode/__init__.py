"""Parsing with a fragment grammar."""
