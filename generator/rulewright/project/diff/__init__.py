"""What a change to the rules does to a game."""
