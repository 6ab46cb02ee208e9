"""The relationship map: a ring of arrows, and a grid where that is crowded."""
