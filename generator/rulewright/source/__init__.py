"""Authors' YAML as values that know their line and column."""
