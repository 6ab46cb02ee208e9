"""The fenced blocks and `calc:` spans that the engine fills in."""
