"""Searching and listing a grammar's fragments."""
