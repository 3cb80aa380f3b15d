"""The search assignment."""
