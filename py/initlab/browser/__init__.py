"""The front door for the page. JSON goes in and JSON comes out, so pytest can ask the same."""
