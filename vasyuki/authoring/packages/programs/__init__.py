"""Programs that a package carries. `sources` makes each one independent of this project."""
