"""The protocol for kinds of machine, their registry, and a folder for each kind."""
