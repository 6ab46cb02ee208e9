"""The HTML that authors write inside their Markdown."""
