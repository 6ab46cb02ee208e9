"""Checks the names and types in an expression, and gives its typed tree."""
