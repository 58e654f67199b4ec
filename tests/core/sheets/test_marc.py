"""MARC in its three carriers. pymarc makes the files, and reads the exports."""

import io
import unicodedata

import pymarc
import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.encodings import NeedsUtf8
from namefold.core.sheets.marc import marc8
from namefold.core.sheets.outline import Findings, Imprinted, Standard

BOOK = (
    "001b1",
    "008000101s1632    enk           000 0 eng d",
    "1001 $6880-01$aTolworth, Agnes,$d1590-1641,$eauthor.",
    "24510$aA garland :$bof sorts /$cby A. T.",
    "260  $a[London] :$bPrinted by Nicholas Orrel,$c1632.",
    "650 0$aGardens$vPoetry.",
    "7102 $aCompany of Weavers.$bCourt.$0(XX)7",
    "8801 $6100-01$aТолворт, Агнес,$d1590-1641",
)


def record(*lines, leader="00000nam a2200000 a 4500"):
    made = pymarc.Record(leader=leader)
    for line in lines:
        head, *rest = line[3:].split("$")
        subfields = [pymarc.Subfield(each[0], each[1:]) for each in rest]
        made.add_field(
            pymarc.Field(line[:3], list(head), subfields) if rest else pymarc.Field(line[:3], data=head)
        )
    return made


def mrc(*records):
    return b"".join(each.as_marc() for each in records)


def mrk(*records):
    return "\n".join(map(str, records)).replace("\n", "\r\n").encode()


def xml(*records):
    inside = b"\n".join(map(pymarc.record_to_xml, records))
    return b'<collection xmlns="http://www.loc.gov/MARC21/slim">%s</collection>' % inside


def in_marc8(name):
    stand_in = "#" * len(name)
    data = mrc(record(f"1001 $a{stand_in}", "24510$aT.")).replace(stand_in.encode(), name)
    return data[:9] + b" " + data[10:]


def fields(data):
    if data.startswith(b"="):
        return [line[1:4] + line[6:].replace("\\", " ") for line in data.decode().splitlines()[1:] if line]
    records = (
        pymarc.parse_xml_to_array(io.BytesIO(data)) if data.startswith(b"<") else pymarc.MARCReader(data)
    )
    return [field.tag + str(field)[6:].replace("\\", " ") for each in records for field in each]


@pytest.fixture(params=[mrc, mrk, xml])
def carrier(request):
    return request.param


def test_a_row_is_a_heading_with_what_its_record_says(carrier, table_of):
    data = carrier(record(*BOOK), record("24500$aAnonymous.", "264 1$aYork :$bJ. Fry,$c[1701?]"))
    assert table_of(data, "record", "name", "dates", "relator", "id", "kind", "other script") == [
        ("b1", "Tolworth, Agnes", "1590-1641", "author", "", "person", "Толворт, Агнес"),
        ("b1", "Company of Weavers. Court", "", "", "(XX)7", "body", ""),
        ("#2", "", "", "", "", "", ""),
    ]
    assert table_of(data, "title", "year", "place", "imprint", "subjects")[1:] == [
        ("A garland : of sorts", "1632", "London", "[London] : Printed by Nicholas Orrel, 1632.", "Gardens"),
        ("Anonymous", "1701", "York", "York : J. Fry, [1701?]", ""),
    ]


def test_only_the_edited_subfield_differs(carrier, rewritten):
    data = carrier(record(*BOOK), record(*BOOK))
    assert rewritten(data, {}) == data
    changed = rewritten(data, {(2, "name"): "Tolwurth, Agnes"})
    assert changed == b"Tolwurth".join(data.rsplit(b"Tolworth", 1))


@pytest.mark.parametrize(
    ("before", "header", "text", "after"),
    [
        ("1001 $aLee, A.", "name", "Lee, Ann", "1001 $aLee, Ann."),
        ("1001 $aLee, Ann.", "name", "Lee, A.", "1001 $aLee, A."),
        ("1001 $aLee, Ann", "name", "Lee, Anne", "1001 $aLee, Anne"),
        ("1001 $aLee, Ann.", "name", "Anne Lee", "1000 $aAnne Lee."),
        ("1001 $aLee, A.,$d1600-", "name", "Lee, A. (Ann)", "1001 $aLee, A.$q(Ann),$d1600-"),
        ("1001 $aLee, A.$q(Ann)", "name", "Lee, Ann", "1001 $aLee, Ann."),
        (
            "1000 $aHenri$bIV,$cKing,$d1553-1610.",
            "name",
            "Henry IV, King",
            "1000 $aHenry$bIV,$cKing,$d1553-1610.",
        ),
        ("7001 $iBased on:$aLee, An.$tPoems.", "name", "Lee, Ann", "7001 $iBased on:$aLee, Ann.$tPoems."),
        ("60010$aLee, An$xHomes.", "name", "Lee, Ann", "60010$aLee, Ann$xHomes."),
        ("1001 $aLee, An,$d1600-", "name", "Lee, Ann, 1600-1650", "1001 $aLee, Ann,$d1600-1650."),
        ("1001 $aLee, T.", "name", "Lee, T. (Tom), Sir", "1001 $aLee, T.$q(Tom),$cSir."),
        ("1001 $aLee, Tom,$cSir.", "name", "Lee, Tom Hugh", "1001 $aLee, Tom Hugh."),
        ("7102 $aLeeds Dept.", "name", "Leeds. Dept. Store", "7102 $aLeeds.$bDept. Store."),
        ("7102 $aLeedes.$bCouncil.", "name", "Leeds. Council", "7102 $aLeeds.$bCouncil."),
        ("1001 $aLee, Ann.$4aut", "dates", "1600-1650", "1001 $aLee, Ann,$d1600-1650.$4aut"),
        ("1001 $aLee, Ann,$d1600-$eauthor.", "dates", "1600-1650", "1001 $aLee, Ann,$d1600-1650,$eauthor."),
        ("1001 $aLee, Ann,$d1600-1650.", "dates", "", "1001 $aLee, Ann."),
        ("1001 $aLee, Ann.$0x", "relator", "author | editor", "1001 $aLee, Ann,$eauthor,$eeditor.$0x"),
        ("1001 $aLee, Ann.$4aut", "relator", "edt", "1001 $aLee, Ann.$4edt"),
        ("1001 $aLee, Ann.$0x", "id", "", "1001 $aLee, Ann."),
    ],
)
def test_an_edit_keeps_the_subfields_and_their_punctuation(carrier, rewritten, before, header, text, after):
    assert fields(rewritten(carrier(record(before, "24510$aT.")), {(0, header): text})) == [
        after,
        "24510$aT.",
    ]


def test_a_name_is_split_as_the_file_splits_it_elsewhere(rewritten):
    data = mrc(record("1001 $aLee, Tom,$cSir,$d1600-", "7001 $aLee, Sir T.,$eprinter."))
    assert fields(rewritten(data, {(1, "name"): "Lee, Tom, Sir"}))[1] == "7001 $aLee, Tom,$cSir,$eprinter."


def test_a_name_stays_text(carrier, rewritten, table_of):
    name = "A $b {acute} \\ </subfield> & =700  B"
    changed = rewritten(carrier(record(*BOOK)), {(0, "name"): name.replace(" =", "\x1e\x1fa\r\n=")})
    assert table_of(changed, "name")[0] == ("A $b {acute} \\ </subfield> & a =700 B",)
    assert len(fields(changed)) == len(BOOK)


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        ({(0, "name"): " "}, "needs a name"),
        ({(0, "name"): "Lee\x1b(N"}, "control character"),
        ({(0, "name"): "L" * 10_000}, "9,999 bytes"),
        ({(1, "dates"): "1600-"}, "only the heading of a person"),
    ],
)
def test_what_marc_cannot_hold_is_refused(rewritten, cells, why):
    with pytest.raises(NamefoldError, match=why):
        rewritten(mrc(record(*BOOK)), cells)


def test_dates_that_part_a_name_from_a_later_title_stay(rewritten):
    with pytest.raises(NamefoldError, match="run into"):
        rewritten(mrc(record("1001 $aLee, Ann,$d1600-1650$c(Spirit)")), {(0, "dates"): ""})


def test_ids_go_into_headings_that_are_only_names(carrier, rewritten):
    data = carrier(
        record(
            "1001 $aLee, Ann.",
            "7001 $aLee, Ann.$tPoems.",
            "7001 $aOrr, Tom.$0(XX)9",
            "7001 $aFry, Jo.$0(YY)1",
        )
    )
    changed = rewritten(data, {}, Findings([Standard(row, 1, "", "n5") for row in range(4)], id_source="XX"))
    assert [line.partition(".")[2] for line in fields(changed)] == [
        "$0(XX)n5",
        "$tPoems.",
        "$0(XX)9",
        "$0(YY)1$0(XX)n5",
    ]
    assert "1 heading" in rewritten.notes[0]


def test_people_of_the_imprint_are_added_once_and_the_imprint_stays(carrier, rewritten):
    found = [
        Imprinted(row, *each)
        for row in (0, 1)
        for each in (
            ("Orrel, Nicholas", "p1", ("printer",), False),
            ("Tolworth, A.", "", (), False),
            ("Eliot Press", "", ("other",), True),
        )
    ]
    changed = rewritten(carrier(record(*BOOK)), {(0, "imprint"): "Elsewhere"}, Findings(imprinted=found))
    assert fields(changed) == [
        *BOOK[:6],
        "7001 $aOrrel, Nicholas,$eprinter.$0p1",
        BOOK[6],
        "7102 $aEliot Press.",
        BOOK[7],
    ]
    assert rewritten(changed, {}, Findings(imprinted=found)) == changed


def test_marc8_is_kept_until_a_letter_is_lacking(rewritten, table_of):
    data = in_marc8(b"M\xe8uller, Jo.") + in_marc8(b"\x1b(NbUJDA\x1b(B.")
    assert table_of(data, "name") == [("Müller, Jo",), ("Буйда",)]
    assert b"Dvo\xe9r\xe2ak, \xa1ucja." in rewritten(data, {(0, "name"): "Dvořák, Łucja"})
    with pytest.raises(NeedsUtf8, match="MARC-8"):
        rewritten(data, {(0, "name"): "王"})
    changed = rewritten(data, {(0, "name"): "王"}, utf8=True)
    assert changed[9:10] == b"a"
    assert fields(changed)[::2] == ["1001 $a王.", "1001 $aБуйда."]


@pytest.mark.parametrize("text", ["Nguyễn Thượng", "I︠U︡riĭ", "Ærø Straße", "&#x41;"])
def test_marc8_reads_what_it_writes(text):
    assert unicodedata.normalize("NFC", marc8.decode(marc8.encode(text))) == text


def test_utf8_under_a_blank_leader_and_other_encodings_are_read(table_of):
    assert table_of(in_marc8("Müller".encode()), "name") == [("Müller",)]
    assert table_of(in_marc8("Буйда".encode("cp1251")), "name", encoding="cp1251") == [("Буйда",)]


def test_accents_stay_apart_in_a_record_that_has_them_so(rewritten):
    data = mrc(record("1001 $aMu\u0308ler, Jo."))
    assert "Mu\u0308ller".encode() in rewritten(data, {(0, "name"): "Müller, Jo"})


def test_mnemonics_are_read_and_written(rewritten, table_of):
    data = b"=LDR  00000nam\\\\2200000\\a\\4500\n"
    data += b"=100  1\\$aM{uml}uller, Ren{eacute},$d1600-\n=020  \\\\$c{dollar}5\n"
    assert table_of(data, "name") == [("Müller, René",)]
    assert rewritten(data, {(0, "name"): "Møller, René"}) == data.replace(
        b"{uml}uller, Ren{eacute}", b"{ostrok}ller, Ren{acute}e"
    )
    assert "Müller, René" in unicodedata.normalize("NFC", rewritten(data, {}, utf8=True).decode())


@pytest.mark.parametrize(
    ("carrier", "damage"),
    [
        (mrc, lambda one: b"x" + one[1:]),
        (mrc, lambda one: b"99999" + one[5:]),
        (mrc, lambda one: one[:27] + b"9" + one[28:]),
        (mrc, lambda one: one[:70]),
        (mrc, lambda one: one.replace(b"Agnes", b"Agn\xffs")),
        (mrk, lambda one: one.replace(b"=245", b"\r\n245")),
        (xml, lambda one: one.replace(b"Agnes", b"A & B")),
        (xml, lambda one: one.replace(b"Agnes", b"&secret;")),
        (xml, lambda one: one.replace(b"</record>", b"")),
    ],
)
@pytest.mark.parametrize("place", [0, 1])
def test_a_damaged_record_is_named_and_passes_through(rewritten, table_of, carrier, damage, place):
    parts = [carrier(record("1001 $aLee, Ann.", "24510$aT."))] * 2
    parts.insert(place, bad := damage(carrier(record(*BOOK))))
    data = b"".join(parts)
    assert table_of(data, "name") == [("Lee, Ann",)] * 2
    assert f"Record {place + 1} is damaged" in table_of.notes
    changed = rewritten(data, {(0, "name"): "Lee, Nan", (1, "name"): "Lee, Nan"})
    assert bad in changed
    assert changed == data.replace(b"Ann.", b"Nan.")


def test_lengths_that_exporters_get_wrong_are_no_damage(table_of):
    one = mrc(record("1001 $aLée, Ann.", "24510$aT."))
    by_letters = mrc(record("1001 $aLee, Ann.", "24510$aT.")).replace(b"Lee", "Lée".encode())
    assert table_of(b"00000" + one[5:] + b"\r\n" + by_letters + b"\n\x1a", "name") == [("Lée, Ann",)] * 2
    assert not table_of.notes


def test_unimarc_is_not_taken_for_names(table_of):
    other = record("100  $a19931126d1993    y0frey50", "2001 $aTitre", "700 1$aDurand$bLuc")
    assert table_of(mrc(other, record("1001 $aLee, Ann.")), "name") == [("Lee, Ann",)]
    assert "UNIMARC" in table_of.notes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_marcxml_in_a_harvest_with_prefixes(rewritten, table_of, encoding):
    text = f"""<?xml version='1.0' encoding='{encoding}'?>
<OAI-PMH xmlns:m="http://www.loc.gov/MARC21/slim"><!-- <record><leader/></record> -->
<record><header/><metadata><m:record><m:leader>00000nam a2200000 a 4500</m:leader>
  <m:datafield ind1='1' ind2=' ' tag='100'>
    <m:subfield code='a'><![CDATA[Lée,]]> &#65;nn,</m:subfield><!-- seen -->
    <m:subfield code='d'>1600-</m:subfield><m:subfield code='9'/>
  </m:datafield>
</m:record></metadata></record></OAI-PMH>"""
    assert table_of(text.encode(encoding), "name", "dates") == [("Lée, Ann", "1600-")]
    expected = text.replace("code='a'><![CDATA[Lée,]]> &#65;nn", 'code="a">Łée, Ann')
    assert rewritten(text.encode(encoding), {(0, "name"): "Łée, Ann"}) == expected.encode(
        encoding, "xmlcharrefreplace"
    )


def test_an_authority_file_has_a_row_for_each_name(carrier, table_of):
    leader = "00000nz  a2200000n  4500"
    person = (
        "001n5",
        "1001 $aTolworth, Agnes,$d1590-1641",
        "4001 $wnne$aTalworth, Annis",
        "4000 $aA. T.$q(Agnes)",
    )
    others = ("001n6", "1001 $aTolworth, Agnes.$tPoems"), ("001n7", "150  $aGardens")
    data = carrier(*(record(*each, leader=leader) for each in (person, *others)))
    assert table_of(data, "id", "name", "variants", "dates") == [
        ("n5", "Tolworth, Agnes", "Talworth, Annis | A. T. (Agnes)", "1590-1641")
    ]
