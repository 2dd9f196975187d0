"""Rows and arrays as the text of a grid."""

import functools
import itertools
import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ._errors import Source, bad

# Glyphs for numbers above 9: letters of Latin Extended and on, which no default legend or message has.
FIRST_SPARE = 0x100
NOT_IN_LEGEND = "\0"


class Numbering:
    """A legend that is keyed by numbers, as one that is keyed by glyphs."""

    def __init__(self, legend: Mapping[Any, Any]) -> None:
        numbered = {operator.index(key): value for key, value in legend.items() if not isinstance(key, str)}
        self.legend = {key: value for key, value in legend.items() if isinstance(key, str)}
        self.glyphs = {number: _glyph(number, value) for number, value in numbered.items() if isinstance(value, str)}
        taken = {*self.legend, *self.glyphs.values()}
        spare = (
            glyph for code in itertools.count(FIRST_SPARE) if (glyph := chr(code)).isalpha() and glyph not in taken
        )
        own = {number: value for number, value in numbered.items() if number not in self.glyphs}
        for number in own:
            self.glyphs[number] = str(number) if 0 <= number <= 9 and str(number) not in taken else next(spare)
        for number, traits in own.items():
            if isinstance(traits, Mapping) and traits.get("link") in self.glyphs:
                traits = {**traits, "link": self.glyphs[traits["link"]]}
            self.legend[self.glyphs[number]] = traits
        self._spare = {ord(self.glyphs[number]): str(number) for number in own if not self.glyphs[number].isascii()}

    @functools.cached_property
    def _by_byte(self) -> list[str]:
        table = [NOT_IN_LEGEND] * 256
        for number, glyph in self.glyphs.items():
            if 0 <= number < len(table):
                table[number] = glyph
        return table

    def in_numbers(self, message: str) -> str:
        return message.translate(self._spare)

    def text_of_array(self, array: Any) -> str:
        """Return a NumPy array as a grid."""
        if array.dtype.kind in "biu" and array.ndim == 2 and array.size:
            cells = array.astype("uint8")
            glyphs = cells.tobytes().decode("latin-1").translate(self._by_byte)
            if NOT_IN_LEGEND not in glyphs and cells.astype(array.dtype).tobytes() == array.tobytes():
                return "\n".join([glyphs[row] for row in _row_slices(*array.shape)])
        if array.dtype.kind == "S":
            array = array.astype(str)
        if array.ndim != 2 and (array.ndim != 1 or array.dtype.kind not in "UO"):
            raise bad(Source("level"), f"the array has the shape {array.shape}; give one of rows and columns")
        return self.text_of(array.tolist())

    def text_of(self, rows: Sequence[Any]) -> str:
        """Return rows that are each text, or a sequence of glyphs or numbers, as a grid."""
        try:
            text = "\n".join(rows)
            if "\r" not in text and text.count("\n") < len(rows):
                return text
        except TypeError:
            pass
        return "\n".join([self._row(row, y) for y, row in enumerate(rows)])

    def _row(self, row: Any, y: int) -> str:
        if isinstance(row, str):
            return row.rstrip("\r\n")
        if not isinstance(row, Iterable):
            raise bad(Source("level", y + 1), f"row {y} is {row!r:.40}; give text, or a sequence of numbers")
        return "".join([self.glyphs.get(cell) or _as_glyph(cell, x, y) for x, cell in enumerate(row)])


@functools.lru_cache(maxsize=16)
def _row_slices(height: int, width: int) -> list[slice]:
    return [slice(y * width, (y + 1) * width) for y in range(height)]


def _glyph(number: int, value: str) -> str:
    if len(value) != 1 or not value.isprintable():
        hint = 'give a glyph like "#", or traits like {"wall": True}'
        raise bad(Source(f"settings.legend.{number}"), f"{value!r:.40} is not one glyph; {hint}")
    return value


def _as_glyph(cell: object, x: int, y: int) -> str:
    if isinstance(cell, str) and len(cell) == 1:
        return cell
    hint = 'give each number a meaning, like legend={0: ".", 1: "#", 2: {"gives": "key"}}'
    raise bad(Source("level", y + 1, x + 1), f"{cell!r:.40} at {x},{y} is not in the legend; {hint}")
