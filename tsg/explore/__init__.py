"""Reading a learned grammar."""
