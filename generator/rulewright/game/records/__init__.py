"""Reading the scales, records and fields that a game declares."""
