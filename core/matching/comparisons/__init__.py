"""What each kind of column says of two sides. A kind is one file here, and one line of `kinds.py`."""
