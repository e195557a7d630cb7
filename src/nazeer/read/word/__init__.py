"""Word (.docx) files, read as Word shows them."""
