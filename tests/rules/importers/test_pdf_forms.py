"""Blank boxes are passed over without being parsed, and no filled one may be taken for blank."""

from io import BytesIO

import pytest
from pypdf import PdfWriter
from pypdf.generic import NameObject, TextStringObject

from beyond_files import pdf_of
from gambeson_rules.importers.files.pdf_forms import boxes_of

FILLED = pdf_of([{"Name": "Ada", "Race": "Elf"}])
WITHOUT_RACE = FILLED.replace(b"/V (Elf)", b" " * 8)


def texts_of(data):
    return {box.name: box.text for box in boxes_of(data)}


@pytest.mark.parametrize(
    ("written", "race"),
    [(b"/V (Elf)", {"Race": "Elf"}), (b"/#56(Or)", {"Race": "Or"}), (b" " * 8, {})],
)
def test_a_value_is_found_however_its_key_is_spelled(written, race):
    assert texts_of(FILLED.replace(b"/V (Elf)", written)) == {"Name": "Ada"} | race


def test_a_later_save_can_fill_a_blank_box():
    writer = PdfWriter(BytesIO(WITHOUT_RACE), incremental=True)
    writer.pages[0]["/Annots"][1].get_object()[NameObject("/V")] = TextStringObject("Dwarf")
    writer.write(file := BytesIO())
    assert texts_of(file.getvalue()) == {"Name": "Ada", "Race": "Dwarf"}
