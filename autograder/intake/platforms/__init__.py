"""Course platforms: their downloads and rosters in, their gradebook files out."""
