"""`rulewright serve`: remaking what each save touched, and serving the result."""
