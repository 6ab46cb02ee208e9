"""Numbers, names and conditions in a reader's words."""
