"""Release 1's parser and matcher, frozen.

A version-1 project stores neither its standard names nor its authority matches, so only the code that worked
them out can give them back exactly. Nothing but the migration uses this. Never improve it.
"""
