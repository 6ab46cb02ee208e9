"""What to choose in each situation."""
