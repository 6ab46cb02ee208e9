"""A project from a game in Datasworn's JSON format."""
