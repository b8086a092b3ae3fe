"""The HTML pages: the explorer of a grammar, and highlighted text."""
