"""An assignment becomes a kit or a notebook for students."""
