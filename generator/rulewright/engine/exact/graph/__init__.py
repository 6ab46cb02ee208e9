"""Loops with no limit, and best play: both go by a graph of the states that a rule can reach."""
