"""Opening, previewing and exporting spreadsheets."""
