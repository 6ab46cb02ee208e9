"""Records laid out as sheets and cards."""
