"""The inputs that a rule or a claim is tried on."""
