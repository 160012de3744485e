"""The `hexumpire` command."""
