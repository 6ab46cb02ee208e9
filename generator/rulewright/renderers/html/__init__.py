"""What the site and the PDFs share: figures as HTML, through the templates."""
