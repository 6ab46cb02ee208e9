"""Files for a print-on-demand service: the interior, the cover, and their preflight."""
