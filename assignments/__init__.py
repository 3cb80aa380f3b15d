"""The bundled assignments, each loaded as an instructor's own would be."""
