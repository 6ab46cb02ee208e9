"""One play of a rule, told in words."""
