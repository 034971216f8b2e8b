"""Findings as data, and their HTML, Markdown and JSON."""
