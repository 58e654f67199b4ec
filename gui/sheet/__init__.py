"""The Sheet tab, where a table is explored and edited."""
