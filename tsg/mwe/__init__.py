"""From a parse to its expressions: candidates, the evidence about them, and the decision."""
