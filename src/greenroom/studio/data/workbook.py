"""An XLSX file, written row by row. Text is never a formula, and nothing is rounded."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Any

from greenroom.studio.data.converting import as_text
from greenroom.studio.data.sheets import distinct

# Past these Excel loses digits and days, so the value is written as text.
EXACT_NUMBERS, FIRST_YEAR = 10**15, 1901
# Excel allows 31, and " (2)" may follow.
NAME_CHARS = 26
NOT_IN_NAMES = re.compile(r"[][:*?/\\'\x00-\x1f]")
COLUMN_WIDTH = 22


class Workbook:
    def __init__(self, folder: Path) -> None:
        import xlsxwriter

        self._path = folder / "rows.xlsx"
        options = {"constant_memory": True, "tmpdir": str(folder), "use_zip64": True}
        self._book = xlsxwriter.Workbook(self._path, options)
        self._bold = self._book.add_format({"bold": True})
        self._day = self._book.add_format({"num_format": "yyyy-mm-dd"})
        self._moment = self._book.add_format({"num_format": 'yyyy-mm-dd hh:mm "UTC"'})

    def begin(self, name: str, headings: Sequence[str]) -> None:
        taken = ["History", *self._book.sheetnames]  # Excel keeps the first for itself.
        [title] = distinct([NOT_IN_NAMES.sub(" ", name)[:NAME_CHARS]], taken)
        self._sheet, self._row = self._book.add_worksheet(title), 0
        self._sheet.freeze_panes(1, 0)
        self._sheet.set_column(1, len(headings) - 1, COLUMN_WIDTH)
        self._sheet.set_row(0, None, self._bold)
        self.append([headings])

    def append(self, rows: Iterable[Sequence[Any]]) -> None:
        for row in rows:
            for column, value in enumerate(row):
                if value is not None:
                    self._write((self._row, column), value)
            self._row += 1

    def finish(self) -> Path:
        self._book.close()
        return self._path

    def _write(self, cell: tuple[int, int], value: Any) -> None:
        match value:
            case bool():
                self._sheet.write_boolean(*cell, value)
            case int() | float() if abs(value) < EXACT_NUMBERS:
                self._sheet.write_number(*cell, value)
            case date() if value.year >= FIRST_YEAR:
                shown = self._moment if isinstance(value, datetime) else self._day
                self._sheet.write_datetime(*cell, value, shown)
            case _:
                self._sheet.write_string(*cell, as_text(value))
