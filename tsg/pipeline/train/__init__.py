"""Training, with a module for each stage. `run.py` shows the stages in their order."""
