"""The blocks that set out a game's own data, for looking things up."""
