"""The last session on one page: what happened, what changed, and what is at risk."""
