"""Greek, Hebrew and Chinese characters. All the names are invented."""

import itertools

import pytest

from namefold.core import group_names


def group_count(values, **settings):
    return group_names(values, preset="people", **settings)["group"].nunique()


@pytest.mark.parametrize(
    "values",
    [
        ["Καρβελάς Νικολάου Πέτρος", "Καρβελάς Πέτρου Νικόλαος"],
        ["Πέτρος Νικολάου Καρβελάς", "Νικόλαος Πέτρου Καρβελάς"],
        ["Αντώνιος Ζερβουλάκος", "Αντωνία Ζερβουλάκου"],
        ["Ξενοφώντιος Δρακοβίτης", "Ξενοφωντία Δρακοβίτη"],
        ["Zinos Karvelopoulos", "Zinos Karvelopoulou"],
        ["אליקים בן פלטיאל", "פלטיאל בן אליקים"],
        ["משה בן יעקב וינטרוב", "יעקב בן משה וינטרוב"],
        ["Elyakim ben Paltiel", "Paltiel ben Elyakim"],
        ["אריאל וינטרוב", "אריאלה וינטרוב"],
        ["ציון וינטרוב", "ציונה וינטרוב"],
        ["ר. וינטרוב", "משה וינטרוב"],
        ["Иван Петрович Ветров", "Пётр Иванович Ветров"],
        ["韓守樸", "韓守樸夫人"],
    ],
)
def test_two_people_stay_apart_at_the_loosest(values):
    assert group_count(values, strictness=0) == 2


@pytest.mark.parametrize(
    "values",
    [
        ["Πέτρος Νικολάου Καρβελάς", "Καρβελάς Νικολάου Πέτρος", "ΚΑΡΒΕΛΑΣ ΠΕΤΡΟΣ του ΝΙΚΟΛΑΟΥ"],
        ["Γεώργιος Ζερβουλάκος", "Γιώργος Ζερβουλάκος", "Γεωργίου Ζερβουλάκου", "κος Γεώργιος Ζερβουλάκος"],
        ["פלטיאל וינטרוב", "הרב פלטיאל וינטרוב שליט״א", 'ד"ר פלטיאל וינטרוב ע"ה', "ר׳ פלטיאל וינטרוב"],
        ["韓守樸", "韩守朴", "韓守樸先生", "韩守朴 老师"],
        ["Lü Shoupu", "Lyu Shou-Pu", "Lv Shou Pu", "Shoupu Lü"],
    ],
)
def test_one_person_is_one_group(values):
    assert group_count(values) == 1


def test_in_a_large_file_one_character_still_makes_another_person():

    names = list(map("".join, itertools.product("王李周吳徐孫", "文德志永春秋", "山川木石田禾竹米舟羽")))
    assert group_count(names, strictness=0) == len(names)
