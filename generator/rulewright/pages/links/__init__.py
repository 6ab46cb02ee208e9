"""Finding, checking and writing the links between pages."""
