"""The one kind of error that is the input's fault rather than the program's."""

OUT_OF_MEMORY = "The computer ran out of memory. Close other programs, or use a smaller file."


class NamefoldError(Exception):
    """Bad input. The message is one line for the user that names the cause and the remedy.

    `option` is the command-line option that would settle the matter, if there is one.
    """

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(message)
        self.option = option
