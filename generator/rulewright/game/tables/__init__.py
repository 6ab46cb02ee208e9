"""Random tables and generators, which compile to rules."""
