"""The site's theme, and the settings that its builder gets."""
