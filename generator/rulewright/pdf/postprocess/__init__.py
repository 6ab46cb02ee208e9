"""Changes to a PDF once its pages are laid out."""
