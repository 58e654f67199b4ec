"""Fields, the pipeline, the project file, a changed source and merging."""

SUFFIX = ".namefold"
