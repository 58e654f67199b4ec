"""Everything Namefold does, without Qt."""
