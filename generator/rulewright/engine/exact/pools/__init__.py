"""The odds of what is read from a pool, without listing its rolls."""
