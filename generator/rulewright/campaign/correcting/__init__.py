"""Mending what a campaign says of the past."""
