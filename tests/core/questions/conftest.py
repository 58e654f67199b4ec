import pytest

from namefold.core.review.questions.answers import answer, text_of
from namefold.core.review.questions.outlook import Outlook
from namefold.core.review.questions.question import Answer
from namefold.core.review.questions.survey import Survey

PRINTERS = [
    *[("John Marchbank", year) for year in (1590, 1592, 1595, 1596)],
    ("JOHN MARCHBANK.", 1591),
    ("John Marchbanke", 1593),
    *[("John Marshbanks", year) for year in (1594, 1597)],
    *[("Barnaby Colthurst", year) for year in (1560, 1562, 1565, 1570, 1630, 1632, 1635)],
    *[("Thomas Pardew", year) for year in (1640, 1641, 1642, 1660, 1661)],
    *[("Thomas Poynder", year) for year in (1640, 1641, 1642, 1660, 1661)],
    *[("T. P.", year) for year in (1641, 1641, 1642, 1660, 1661)],
    *[("Edward Sallowby", 1640), ("Elizabeth Sallowby", 1640), ("E. Sallowby", 1640)] * 2,
    ("William Gadsolt", 1600),
    ("Wyllyam Gadsolte", 1601),
    ("Agnes Penhallow", 1650),
]


class Asker:
    """Finds questions by the names on their sides, and answers them."""

    def __init__(self, user):
        self.user = user

    @property
    def outlook(self):
        return Outlook(Survey(self.user.state), self.user.state)

    def names(self, question):
        options = (o.entry.name if o.entry else text_of(self.user.state, o.typical) for o in question.options)
        return {text_of(self.user.state, question.typical), *options}

    def find(self, ask, *names, outlook=None):
        questions = (outlook or self.outlook).questions()
        return next((q for q in questions if q.ask is ask and self.names(q) >= {*names}), None)

    def say(self, question, word, option=0, out=()):
        self.user.decide(answer(self.user.state, question, Answer(word), option, out))


@pytest.fixture
def printers():
    return PRINTERS


@pytest.fixture
def asker_of(begin):
    def make(rows=PRINTERS, strictness=None):
        asker = Asker(begin(rows))
        asker.user.set(strictness=strictness)
        return asker

    return make


@pytest.fixture
def asker(asker_of):
    return asker_of()


@pytest.fixture
def strict(asker_of):
    """So strict that the Marshbanks stand apart from the Marchbanks."""
    return asker_of(strictness=99)
