"""A catalogue's entries as a table, as stat blocks and as a download."""
