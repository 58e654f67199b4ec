import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.outline import Findings, Standard

AID = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE ead PUBLIC "+//ISBN 1-931666-00-8//DTD ead.dtd//EN" "ead.dtd" [<!-- it's ]> --> <!ENTITY x "a>]"> ]>
<ead><eadheader/><archdesc level='fonds'><did><unittitle>Orr papers</unittitle><unitdate>1800-1850</unitdate>
<origination><famname role = 'creator' >Orr
    family</famname></origination></did>
<dsc><c01><did><unittitle>From <persname>Ren&eacute; <emph>Lee</emph><!-- ? --></persname></unittitle></did>
<controlaccess><geogname normal="Ely (England)">Eely</geogname><corpname>Fry &amp; Sons</corpname>
<persname/></controlaccess></c01></dsc></archdesc></ead>"""
THREE = """<e:ead xmlns:e="http://ead3.archivists.org/schema/"><e:control/><e:archdesc><e:controlaccess>
<e:persname><e:part localtype="surname">Lee</e:part><e:part localtype="forename">An</e:part>
<e:part localtype="suffix">Jr.</e:part><e:part localtype="existDates">1800-1870</e:part></e:persname>
<e:corpname><e:part>Leedes</e:part><e:part>Council</e:part></e:corpname>
</e:controlaccess></e:archdesc></e:ead>"""


def test_a_row_is_a_name_with_its_component(table_of):
    assert table_of(AID.encode(), "name", "kind", "role", "standard form", "title", "date") == [
        ("Orr family", "family", "creator", "", "Orr papers", "1800-1850"),
        ("René Lee", "person", "", "", "From René Lee", "1800-1850"),
        ("Eely", "place", "", "Ely (England)", "From René Lee", "1800-1850"),
        ("Fry & Sons", "body", "", "", "From René Lee", "1800-1850"),
    ]
    assert table_of(THREE.encode(), "name", "dates") == [
        ("Lee, An, Jr.", "1800-1870"),
        ("Leedes. Council", ""),
    ]


@pytest.mark.parametrize(
    ("text", "cells", "old", "new"),
    [
        (AID, {(1, "name"): "René Leigh"}, ">Lee<", ">Leigh<"),
        (AID, {(1, "name"): "Lee, René"}, "Ren&eacute; <emph>Lee", "Lee, René <emph>"),
        (AID, {(3, "name"): "<b>&x;]]>"}, "Fry &amp; Sons", "&lt;b&gt;&amp;x;]]&gt;"),
        (AID, {(0, "role"): 'a "b" <c>'}, "'creator'", '"a &quot;b&quot; &lt;c&gt;"'),
        (AID, {(2, "standard form"): ""}, ' normal="Ely (England)"', ""),
        (THREE, {(0, "name"): "Lee, Ann, Jr."}, ">An<", ">Ann<"),
        (THREE, {(0, "name"): "Lee, Ann, Jr., 1800-1870"}, ">An<", ">Ann<"),
        (THREE, {(0, "name"): "Ann Lee Jr."}, ">An<", ">Ann<"),
        (THREE, {(0, "name"): "Lee, An"}, '<e:part localtype="suffix">Jr.</e:part>', ""),
        (THREE, {(1, "name"): "Leeds. Council"}, "Leedes", "Leeds"),
    ],
    ids=lambda value: "" if value in (AID, THREE) else None,
)
def test_an_edit_changes_nothing_else(rewritten, text, cells, old, new):
    assert rewritten(text.encode(), {}) == text.encode()
    assert rewritten(text.encode(), cells).decode() == text.replace(old, new)


def test_standard_forms_and_ids_go_into_attributes_that_are_free(rewritten):
    findings = Findings([Standard(0, 0, "Orre family", "n1"), Standard(2, 0, "Ely", "")], id_source="XX")
    assert rewritten(AID.encode(), {}, findings).decode() == AID.replace(
        "'creator'", '\'creator\' source="XX" normal="Orre family" authfilenumber="n1"'
    )
    assert "keeps" in rewritten.notes[0]
    assert b'<e:persname identifier="n1">' in rewritten(
        THREE.encode(), {}, Findings([Standard(0, 0, "", "n1")])
    )


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16", "windows-1252"])
def test_the_encoding_is_kept_and_holds_any_letter(rewritten, encoding):
    text = AID.replace("UTF-8", encoding).replace("papers", "pâpers").replace("\n", "\r\n")
    changed = rewritten(text.encode(encoding), {(2, "name"): "Łódź"})
    assert changed == text.replace("Eely", "Łódź").encode(encoding, "xmlcharrefreplace")


def test_entities_are_not_looked_up(rewritten, table_of, tmp_path):
    (tmp_path / "own.txt").write_text("Private")
    declared = f'<!ENTITY far SYSTEM "{(tmp_path / "own.txt").as_uri()}"><!ENTITY x'
    data = (
        AID.replace("<!ENTITY x", declared)
        .replace("Eely", "&far;")
        .replace("Orr papers", "&far;&x;")
        .encode()
    )
    assert table_of(data, "name", "title")[::2] == [
        ("Orr family", "\ufffd\ufffd"),
        ("Fry & Sons", "From René Lee"),
    ]
    assert "left out: 1 name" in table_of.notes
    assert rewritten(data, {(2, "name"): "Fry"}) == data.replace(b"Fry &amp; Sons", b"Fry")


def test_broken_xml_is_refused_with_its_line(table_of):
    with pytest.raises(NamefoldError, match="mismatched tag at line 6"):
        table_of(AID.replace("</emph>", "").encode(), "name")
