"""Changes to a document's HTML before it is laid out."""
