"""Results as pages: their wording, and their HTML, Markdown and JSON."""
