"""What is known of words out of context: their lemmas, classes and attributes."""
