"""A project's settings and sources, and what the commands make of them."""
