"""Roman numerals below 400, as Orders, volumes and lists are numbered."""

_VALUES = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def from_roman(numeral: str) -> int:
    """14 from "XIV". A figure such as "14" is read too."""
    if numeral.isdecimal():
        return int(numeral)
    values = [_VALUES[letter] for letter in numeral.upper()]
    return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))


def to_roman(number: int) -> str:
    numeral = ""
    for letters, value in _VALUES.items():
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral
