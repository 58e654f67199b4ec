"""Questions, their answers and the checked sample."""

from namefold.core.review.questions import answers
from namefold.core.review.questions.answers import text_of
from namefold.core.review.questions.checking import MOST_SHOWN, Surroundings, mend, mistakes_left
from namefold.core.review.questions.estimate import AHEAD, Estimate, estimate, roughly
from namefold.core.review.questions.initials import MOST_OPTIONS
from namefold.core.review.questions.points import Points, points_of
from namefold.core.review.questions.portrait import MOST_SPELLINGS, Portrait, Tally, portrait
from namefold.core.review.questions.question import Answer, Ask, Option, Question
from namefold.core.review.questions.sample import Sample, Verdict
from namefold.core.review.questions.survey import Outlook, Survey
from namefold.core.review.questions.teaching import lesson_of

__all__ = [
    "AHEAD",
    "MOST_OPTIONS",
    "MOST_SHOWN",
    "MOST_SPELLINGS",
    "Answer",
    "Ask",
    "Estimate",
    "Option",
    "Outlook",
    "Points",
    "Portrait",
    "Question",
    "Sample",
    "Surroundings",
    "Survey",
    "Tally",
    "Verdict",
    "answers",
    "estimate",
    "lesson_of",
    "mend",
    "mistakes_left",
    "points_of",
    "portrait",
    "roughly",
    "text_of",
]
