"""What a person reads: fragments, explanations, inventories, reports and pages."""
