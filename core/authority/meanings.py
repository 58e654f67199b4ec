"""What a column of an authority list can mean, and how that is said."""

LIST_MEANINGS = {
    "forename": "forenames, to put before the name",
    "variants": "other forms of the name",
    "preferred": "marks the standard form among one id’s rows",
    "birth": "when they were born",
    "death": "when they died",
    "life": "their life dates",
    "active": "when they were at work",
    "sex": "their sex",
    "within": "the county or country they lie in",
    "place": "a place to do with them",
    "category": "a detail to do with them",
    "identifier": "an id from another register",
    "population": "their size: the larger is likelier meant",
}
"""By the word that projects store and the command line takes."""
