"""A model's card, and whether its chains converged."""
