"""The pages and records that staff and students read."""
