"""xls and ods workbooks. They cannot be measured first, so files/worker.py runs this."""

import io
from collections.abc import Iterator

from python_calamine import PasswordError, SheetTypeEnum, load_workbook

from w2v_core.errors import InputError
from w2v_core.files.worker import NEEDS_PASSWORD, Source
from w2v_core.io.tables.rows import BATCH, Rows, cell_text


def read_workbook(source: Source) -> Iterator[Rows]:
    if source.data.startswith(b"PK"):
        source.spend(
            sum(part.file_size for part in source.zip.infolist() if ".xml" in part.filename)
        )
    try:
        book = load_workbook(io.BytesIO(source.data))
    except PasswordError as error:
        raise InputError(NEEDS_PASSWORD) from error
    for sheet in book.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet:
            rows = book.get_sheet_by_name(sheet.name).to_python(
                skip_empty_area=False, preserve_errors=True
            )
            for start in range(0, len(rows), BATCH):
                texts = [list(map(cell_text, row)) for row in rows[start : start + BATCH]]
                yield Rows(sheet=sheet.name, names=[], rows=texts, notes=[])
