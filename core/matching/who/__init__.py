"""Who is who: weighing what else the rows say of their names."""
