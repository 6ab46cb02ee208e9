"""What the preview remembers between saves: each step's result, and what it was made from."""
