"""Authors' Markdown dialects as one tree. This package knows no game."""
