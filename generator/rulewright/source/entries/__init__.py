"""Spreadsheets, JSON, YAML and folders of notes as lists of entries. `reader.py` picks the way."""
