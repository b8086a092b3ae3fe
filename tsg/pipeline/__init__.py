"""The jobs, a folder for each."""
