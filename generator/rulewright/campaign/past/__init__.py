"""Keeping a campaign's past as it was played, when the rules change."""
