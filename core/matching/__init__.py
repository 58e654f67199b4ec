"""Letter costs, distance, prescreening, the name graph and strictness."""
