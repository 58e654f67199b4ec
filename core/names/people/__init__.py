"""Reading a personal name, and what a catalogue writes around it."""
