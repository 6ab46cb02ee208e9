"""Figures as plain GitHub Markdown."""
