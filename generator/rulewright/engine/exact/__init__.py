"""Exact odds: a rule run over all dice at once."""
