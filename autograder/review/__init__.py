"""The marking desk: a local web application in which staff settle what waits for a person."""
