"""Programs that a package carries. `contents` makes each one independent of this project."""
