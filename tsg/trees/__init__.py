"""Trees, sentences and expressions, and what reshapes them."""
