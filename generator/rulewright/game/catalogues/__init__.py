"""Reading the `catalogues` of a rules file."""
