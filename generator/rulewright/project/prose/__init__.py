"""Checks on what is typed in sentences and tables, where no rule works the numbers out."""
