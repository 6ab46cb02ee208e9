"""What players may not know of a campaign."""
