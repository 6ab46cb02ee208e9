"""What there is to print, as HTML."""
