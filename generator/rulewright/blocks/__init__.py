"""The fenced blocks: for each, its keys, its figure and its template."""
