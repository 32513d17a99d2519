"""Reports as tables, and code to take home."""
