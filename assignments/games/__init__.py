"""The games assignment."""
