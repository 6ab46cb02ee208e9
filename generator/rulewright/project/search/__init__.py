"""The index that the site's search box reads."""
