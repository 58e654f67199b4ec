"""The frame: the main window, its menus and its pages."""
