"""Training and parsing from end to end."""
