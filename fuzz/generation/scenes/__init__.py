"""Scenes: scripts for the situations that random play seldom reaches, and a planner that acts them out."""
