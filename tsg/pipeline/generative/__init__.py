"""A model as a distribution: the probability of held-out data, and random trees."""
