"""`rulewright serve`: building on each change, and serving the result."""
