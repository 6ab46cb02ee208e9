"""One play of a rule, with given or random dice and a trace."""
