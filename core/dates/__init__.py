"""Reading dates as cataloguers write them, for date fields, the year column and evidence alike."""
