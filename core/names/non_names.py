"""Values that stand where a name would, and are none."""

import re

# As Excel and LibreOffice show them, in English and the commoner other languages.
_ERROR = re.compile(
    r"\s*(?:#(?:N/A|N/B|N/D|NV|I/T|Н/Д|GETTING_DATA|ERROR|SAKNAS|¡?[^\W\d]{3,12}(?:/0)?[!?]|¿NOMBRE\?|#{2,})"
    r"|Err:\d{3})\s*",
    re.IGNORECASE,
)


def is_error_value(cell: str) -> bool:
    """Whether a cell shows that a formula failed, as #N/A and #REF! do."""
    return ("#" in cell or "Err:" in cell) and _ERROR.fullmatch(cell) is not None
