"""The numbers of the name model that are not fitted, each with its reason."""

# The prior

CLEAN_SHIFT = -3.0
"""Log-odds in a clean file. Labelled files in which 1 to 5 names in 100 keep variants call for -3 to -5."""
CLEAN_SHARES = (0.08, 0.25)
"""The shift fades between these shares of spellings with a likely partner. Coincidence alone gives a long
list up to 0.15, and no labelled set has under 0.35."""
DOUBTFUL, LIKELY_PER_DOUBTFUL = 0.1, (1, 3)
"""It fades too as likely partners outnumber those with a chance from 0.1 to 0.5. Coincidence makes no more of
the first than of the second, so the excess are variants."""
FAR_COMMONER = (10, 100)
"""It also fades as one name has so many times the other's mentions: a common name has slips in any file."""
ADDED_WORD = 1.5
"""Times the shift, if one name has a word more. A careful list adds one to tell two names apart."""
UNSEEN_SPELLINGS, UNSEEN_WITH_VARIANTS = 20, 12
"""A small file says little, so it is taken with some more spellings, like those of the labelled sets."""

# The stored fit

COMMON_WORD = 4
"""The counts of a word that so many forms have are kept. A rarer one concerns only the few that have it."""
OUTGROWN = 2
"""A file with so many times the forms that it was fitted with is searched as its own size allows."""

# Suggesting a strictness

FEWEST_LINKS = 200
"""With fewer, the curves of two samples peak far apart."""
NEAR_THE_PEAK = 0.015
"""A silhouette this far below the best is as good: about two standard errors of a sample's."""
LOOSEST_SUGGESTED = 25
"""No labelled set gains from less."""
