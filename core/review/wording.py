"""Decisions in words. A project stores a verb and its arguments, so the words can change."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from namefold.core.base.plurals import counted
from namefold.core.edits.wording import edit_in_words

Arguments = Mapping[str, Any]
_NAMES_SHOWN = 3
_SETTINGS = {
    "preset": "the kind of names",
    "costs": "the letter swaps",
    "follow_every_link": "“Follow every link”",
    "equivalents": "the equivalent words",
    "ignored": "the ignored words",
    "packs": "the languages",
    "own_packs": "your language packs",
    "switched_off": "the words that are switched off",
    "name_style": "how standard names are written",
    "brought": "the columns brought from the authority list",
    "lesson": "what your answers taught",
    "strictness": "the strictness",
}


def named(names: Sequence[str], count: int | None = None) -> dict[str, Any]:
    """The arguments that name some groups or spellings."""
    return {"names": list(names[:_NAMES_SHOWN]), "count": len(names) if count is None else count}


def names_in_words(given: Arguments) -> str:
    shown, more = ", ".join(f"“{name}”" for name in given["names"]), given["count"] - len(given["names"])
    listed = f"{shown} and {more:,} more" if more else shown
    return f"{counted(given['rows'], 'row')} of {listed}" if "rows" in given else listed


def _groups(given: Arguments) -> str:
    return names_in_words(given) if given["count"] == 1 else f"{given['count']:,} groups"


def _settings(given: Arguments) -> str:
    if given["settings"] != ["strictness"]:
        return "Change " + ", ".join(_SETTINGS.get(name, name) for name in given["settings"])
    strictness = given["strictness"]
    return "Use the suggested strictness" if strictness is None else f"Set the strictness to {strictness}"


def _themes(given: Arguments) -> str:
    match given["do"]:
        case "found":
            return f"Found {counted(given['count'], 'theme')} in {', '.join(given['columns'])}"
        case "rename":
            return f"Rename a theme to “{given['name']}”"
        case "merge":
            return f"Merge themes into “{given['name']}”"
    return f"Move rows to the theme “{given['name']}”" if given["name"] else "Take rows out of their themes"


_WORDS: dict[str, str | Callable[[Arguments], str]] = {
    "accept": lambda given: f"Same: {_groups(given)}",
    "reject": lambda given: f"Different: {_groups(given)}",
    "doubt": lambda given: f"Unsure: {_groups(given)}",
    "merge": lambda given: f"Merge {names_in_words(given)}",
    "take out": lambda given: f"Take {names_in_words(given)} out of “{given['group']}”",
    "split": "Split “{group}” at {year}",
    "move": lambda given: f"Move {names_in_words(given)} to “{given['group']}”",
    "keep apart": "“{group}” is not “{other}”",
    "not a name": lambda given: f"Not a name: {names_in_words(given)}",
    "one person": "“{group}” is one person",
    "new person": lambda given: f"A new person: {names_in_words(given)}",
    "state": "“{group}”: {facts}",
    "settle family": lambda given: f"The family “{given['surname']}” is right: {_groups(given)}",
    "rename": "Rename “{group}” to “{name}”",
    "note": "Note on “{group}”",
    "match": "Match “{group}” to “{entry}”",
    "no match": "“{group}” is not in the authority list",
    "answer": lambda given: f"{given['answer'].capitalize()}: {names_in_words(given)}",
    "check": lambda given: f"Check a sampled row: {names_in_words(given)}",
    "answers": lambda given: f"Import {counted(given['count'], 'answer')} from {given['file']}",
    "follow answers": lambda given: f"Make {counted(given['count'], 'change')} that your answers suggest",
    "link": "Link row {row}, “{name}”, to row {other_row}, “{other}”",
    "no such link": "Row {row}, “{name}”, is not row {other_row}, “{other}”",
    "no link": "Row {row}, “{name}”, has no link",
    "unsure of link": "Unsure of row {row}, “{name}”",
    "new sample": "Start a new sample",
    "mend sample": "Mend the mistakes that the sample found",
    "learn": "Learn from your answers",
    "import": "Import {file}",
    "themes": _themes,
    "mark": "Mark the names in “{text}”",
    "take back": lambda given: f"Take back: {in_words(given['verb'], given['arguments'])}",
    "edit": edit_in_words,
    "recipe": "Apply the recipe {file}",
    "settings": _settings,
    "refit": "Refit to the present rows",
    "regroup": "Regroup with this version of Namefold",
    "keep": "Keep the groups of an earlier version",
    "begin": "Begin with {file}",
    "add batch": "Add the batch {file}",
    "update batch": "Update from {file}",
    "hold names": lambda given: f"Keep {counted(given['count'], 'standard name')} as exported",
    "purged": "A step whose data was purged",
    "remove batch": "Remove the batch {file}",
    "add field": "Add the field “{name}”",
    "remove field": "Remove the field “{name}”",
    "columns": "Change the columns of “{name}”",
    "authority": "Use the authority list {file}",
    "no authority": "Stop using the authority list",
    "bring in": lambda given: f"Bring in {counted(given['count'], 'decision')} from {given['file']}",
    "settle": lambda given: f"Settle {counted(given['count'], 'conflict')}",
    # Format 1 kept only the words.
    "worded": "{text}",
}


def in_words(verb: str, arguments: Arguments) -> str:
    words = _WORDS.get(verb, verb.capitalize())
    return words.format_map(arguments) if isinstance(words, str) else words(arguments)
