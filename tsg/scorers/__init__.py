"""What guides the chart: a word model for the tags, and a span scorer for the phrases."""
