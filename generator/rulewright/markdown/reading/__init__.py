"""Markdown text and its front matter into a tree."""
