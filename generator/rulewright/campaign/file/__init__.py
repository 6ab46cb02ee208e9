"""A campaign file: finding it, reading it and changing it."""
