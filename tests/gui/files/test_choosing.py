import pytest

from namefold.gui.files.preview import PreviewDialog

ASKERS = {
    ".namefold": lambda desk: desk.window.saving.ask_to_save(),
    ".csv": lambda desk: desk.tab("swaps")._ask_to_save(),
    ".xlsx": lambda desk: desk.tab("questions").handing._ask_where(3),
}


@pytest.mark.parametrize("suffix", ASKERS)
@pytest.mark.parametrize("name", ["St. Mary", "Mary"])
def test_a_file_is_replaced_only_if_the_user_says_so(desk, tmp_path, suffix, name):
    desk.open_books()
    (earlier := tmp_path / f"{name}{suffix}").write_bytes(b"earlier")
    ASKERS[suffix](desk)
    desk.choose_file(tmp_path / name)
    assert desk.dialog().text() == f"{earlier.name} exists already. Replace it?"
    desk.answer("Choose another name")
    desk.choose_file(tmp_path / name)
    assert earlier.read_bytes() == b"earlier"
    desk.answer("Replace")
    desk.settle()
    assert earlier.stat().st_size > len(b"earlier")


def test_a_variant_table_shows_its_guessed_encoding_and_takes_another(desk, tmp_path):
    desk.open_books()
    table = tmp_path / "variants.csv"
    table.write_text("variant,standard\nAgnes Zozzle,Anežka Dvořáková\n", "cp1250")
    desk.window.bringing.import_variants(table)
    dialog = desk.dialog()
    assert isinstance(dialog, PreviewDialog)
    desk.qtbot.waitUntil(lambda: not dialog.jobs.busy)
    assert "a guess that gives" in dialog.notes.text()
    dialog.reading.encoding.setCurrentIndex(dialog.reading.encoding.findData("cp1252"))
    desk.confirm_preview()
    assert desk.name_of("Agnes Zozzle") == "Anežka Dvoøáková"
