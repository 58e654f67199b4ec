"""The numbers by which names are read, each with its reason. merit.py has the points of a standard name."""

# Guessing the preset

PRESET_SAMPLE = 500
"""Values that vote. Their shares are then good to about 4 points."""
HEADER_WEIGHT = 0.45
"""A header's vote. It outweighs weak signs in every value, but not strong ones in a third of them."""
END_OF_THE_PERIOD = 1700
"""Spelling is early modern until then, and settled a century later. Between, the names decide."""
PERIOD_SHARE = 0.08
"""With no years, so many names in period spelling make a list early modern. Slips give fewer."""

# Choosing packs

PACK_SAMPLE = 1000
"""Spellings that are looked at."""
LEAST_PACK_SHARE = 0.005
"""Five of the sample. A pack that fewer call for would misread more names than it helps."""
SURE_OF_ORDER = 8
"""So many names must show the surname first, and four times as many as show the reverse."""
LEAST_SHARED = 0.03
"""A script is romanised only if this share of its words is in the file in Latin letters too."""

# Reading a name

SHORT_PLACEHOLDER = 4
"""One of so few letters, such as “Anon”, is somebody's name too."""
SHORTEST_FORENAME_STEM = 3
"""Declining a shorter stem would make other forenames."""
SHORTEST_AFFIXED = 2
"""Letters that must be left beside an affix. One would be an initial, or a Chinese surname alone."""
SHORTEST_GLUED = 10
"""Letters. A shorter name with “and” or “by” after it is more likely another name."""
MOST_WORDS = 16
"""More than this is a sentence, not a name."""
MOST_ABOUT_A_PERSON = 6
"""Words of description that are kept. More would outweigh the name."""
MOST_ABOUT_A_THING = 12
"""The same, with room for a department and an address."""
MOST_POOLED = 8
"""The commonest words about a body. The rarer are single departments', and would set it apart."""
MOST_INITIALS = 3
"""More capitals in a row are a word."""
SHORTEST_LIFE = 10
"""Two years that are closer are two guesses at one date."""

# Acronyms

ALONE_FROM = 3
"""Two letters say too little with no other word beside them."""
MOST_BEARERS = 200
"""Initials that fit more names fit one of them by chance."""
COMMON_SHARE = 0.05
"""A word that so many forms have, such as their country, bears nothing out."""
