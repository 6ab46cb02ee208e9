"""A campaign's events, played in order on its cast."""
