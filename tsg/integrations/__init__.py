"""tsg inside other libraries."""
