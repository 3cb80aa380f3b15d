"""What goes into the kit. Nothing here solves or models a CSP."""
