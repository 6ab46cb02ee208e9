"""Figures in other people's Markdown files, between marks."""
