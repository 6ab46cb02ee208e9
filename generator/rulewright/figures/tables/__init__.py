"""Random tables, from the rules or from a page."""
