"""The numbers of the name model that are not fitted, each with its reason.

The networks are fitted on features that use many of them: after changing one, run tests/fitting/fit_model.py.
A number inside a feature's formula only sets its scale, which the fitted weights undo.
"""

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
"""With fewer, each step of the curve rests on a handful of links."""
NEAR_THE_PEAK = 0.015
"""A silhouette this far below the best is as good: about two standard errors of a sample's."""
TOO_SURE = 60
"""Consistent chances peak at 50 or 55. A later peak shows likely links between unlike groups."""
LOOSEST_SUGGESTED = 25
"""No labelled set gains over 0.001 from less."""

# Words and forms

MODERN_TIMES = 1800
"""Until then, a second forename was there to tell relatives apart, and seldom left out."""
LIFETIME, MOST_OUTLASTING = 70, 0.3
"""If this share of the names outlast a life, the years are those of books about people."""
USUAL_SPAN, UNSEEN_SPANS = 12, 20
"""A file with few years is taken with so many more names, each lasting a short career."""
UNSEEN_FORMS = 200
"""A small file is taken as a sample of a larger one, so that its words can be rare."""
SHORTEST_DECLINED, LONG_MINOR_WORD, MINOR_SLIPS = 4, 10, 2
"""Shorter stems agree by chance. A word as long as “industries” is still itself after two slips."""
MINOR_WEIGHT, INITIAL_WEIGHT, FORENAME_WEIGHT = 0.1, 0.25, 0.6
"""The most that such a word weighs, of 1. However rare it is in this file, it is common in the world."""

# Habits

LONGEST_ENDING, SHORTEST_STEM = 4, 3
"""Letters. Case endings are seldom longer, and shorter stems agree by chance."""
UNSEEN_WORDS = 300
"""Added to a file's words, so that three pairs in a small file make no habit."""
UNSEEN_HOLDERS = 4
"""Added to a word's holders, so that two forms without it do not show it to be spare."""

# Pairing words

MOST_COMBINATIONS = 64
"""Names with more unshared words than this allows, eight each, are compared by shared words only."""
LEAST_AFFINITY = 0.5
"""Words that differ in over half their letters are two words."""
SAME_PLACE = 0.15
"""Worth about one letter of a name: it settles which of two like words is the partner."""
KIN_AFFINITY, OTHER_PART = 0.8, 0.15
"""Forms of one forename count as a slip apart. A word of another part of the form loses about a letter."""
CONSONANT_EDIT, ONE_END = 1.5, 0.6
"""Consonants vary less than vowels. A word that only starts or ends another is just enough to pair."""

# Features

OFTEN_SPARED = 0.4
"""A word that this share of its names are also written without is not needed at all."""
SMALL_FILE = (120, 400)
"""Among so few forms, that a name has no rival says little. It fades between the two."""
PLAINLY_USUAL = 3.5
"""An ending so usual explains a difference wholly. Some three words in a hundred have such a partner."""

# Context

NEIGHBOURS = 8
"""The nearest that are looked at. The time grows with them."""
NEAR = 0.03
"""A form with less chance than this at the first look is no neighbour."""
THRONG = (12, 20)
"""Sums of a form's chances. Between them it comes to have more variants than the prescreen keeps partners."""
LINKS_OF_A_SMALL_FILE = 300
"""Added to all votes, so that a difference does not seem to recur because the file has few others."""
THRONG_SAMPLE = 200
"""Thronged forms that are compared each with each. Their 20,000 pairs take no time to speak of."""

# Vetoes

BOTH_DATES_APART, ONE_DATE_APART = 10, 25
"""Years. Catalogues disagree on a life by several; one date alone must be a generation out."""
NEARLY_ALIKE = 0.65
"""Two listed forenames may be confused if they differ in at most one letter of three."""
SLIP_IN_A_FIRM = 0.8
"""Firms' words may differ in one letter of five. The rest of their names is often generic."""
ESTABLISHED, SHORT_WORD, LONG_WORD, CHEAP_SWAPS = 8, 4, 7, 0.45
"""A surname with so many mentions is no slip. One letter makes another short word, seldom another long one
that sounds the same. Swaps that cost under half an ordinary one are spelling."""
FEW_WORDS = 3
"""In longer names it is not plain which word is which, so the vetoes on their order do not hold."""

# Joining

ENOUGH_FORMS = 12
"""A cluster counts as at most so many forms: half the partners that the prescreen keeps in a large file."""
FAMILY_LIKENESS, LARGE_FAMILY = 0.4, 30
"""Odds rise as this power of the pairs between two clusters, up to so many: about fourfold."""
WORTH_SAYING = 0.3
"""Log-odds. Less moves an even chance by under 8 points, and is not given as a reason."""

# The prescreen. tests/benchmarks/accuracy.py measures the links that it loses, and speed.py its time.

ALL_GLANCED_UP_TO = 1200
"""Forms. All their 700,000 pairs can be glanced at in a moment, and so none is lost."""
THOROUGH_UP_TO = 60_000
"""Forms, of which those with several words count twice. Beyond, the two dearest searches are left out."""
CLOSEST = 3
"""The partners of a form that are also tried with each other. Their pairs grow as the square."""
PARTNERS = {700: 160.0, 2000: 48, 10_000: 36, 90_000: 24}
"""By the number of forms: the more there are, the fewer partners each keeps."""
LEAST_GLANCE = {700: 0.18, 2000: 0.36, 10_000: 0.46, 90_000: 0.61, 900_000: 0.68}
"""And the more alike they must be, as more look alike by chance."""
WORDS_FILED = 4
"""A form is filed under its rarest words. Their pairs grow as the square."""
ROUGHNESS = 0.09
"""How far below the bar a rough score may be, and still get the closer look that could raise it."""
INDEXED_STEM = 4
"""Letters. Fewer are shared by too many words to be a key."""
BITS_OF_A_RARE_WORD = 5
"""Of 128, so that a name of a dozen words leaves its signature half empty."""
FORENAME_SHARE, UNLIKE_FORENAMES = 0.35, 0.45
"""A forename counts for a third of a name. Two listed ones that overlap less would be vetoed anyway."""
PAIRS_A_SEARCH = 400_000
"""A search may find so many and two for each form, which keeps the time in step with the forms."""
LONE_WORD = 0.6
"""A word that no other form has may be a slip, or noise: it finds fewer partners than a rare one."""
BY_LETTERS, BY_CONSONANTS = 0.6, 0.4
"""The shares of a glance. Consonants alone forgive vowels, but leave short words too little."""
BY_RARE_WORDS, LENIENCE, DESCRIPTION = (0.3, 0.8), 0.7, 0.4
"""Longer names gain and lose words. So rare words may stand in for letters, overlap is measured mostly
against the shorter name, and a word about the name counts for less than one of it."""

# Learning swaps

WORDS_A_GROUP = 60
"""The commonest are compared each with each, which takes time as the square."""
FURTHEST_VARIANT = 0.4
"""Words that differ by more are other words, not other spellings."""
CHANCE_OF_A_SLIP = 0.002
"""How often a slip of the pen gives any one swap; that earns the ordinary cost."""
CHEAPEST_LEARNED = 0.15
"""A learned swap is never free: its letters still tell some names apart."""
WORTH_CHANGING = 0.15
"""A smaller change of cost moves too few names to be worth the user's reading."""
