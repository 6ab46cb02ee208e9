"""A package, so that `python -m pytest` takes this for `content`, and not the games."""
