"""The pages that nobody writes."""
