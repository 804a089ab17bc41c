"""From the bytes of a user's text file to its text.

Unicode can be recognised for certain. An older code page can only be guessed: each is tried, and
the one wins whose result looks most like the words of some language.
"""

import codecs
import re
import unicodedata
from math import log

from triadlib.core.errors import FileError
from triadlib.core.files import FilePath

_MARKS = {  # UTF-32 first: its mark begins like that of UTF-16
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}

# The letters beyond ASCII of each language, roughly the commonest first.
_WESTERN = ("éèàêçôîûâùëïœ", "üäöß", "óíáéñúü", "ãçéáíóõêúâôà", "àèòùìé", "äåöé", "åøæé", "ðáíþóæö")
_CENTRAL = ("łęąóżśćńź", "íáéěřýčžšůúňťď", "áíčýžéúšľťôňäó", "éáöóőíüúű", "ăîşţâ", "čšžćđ")
_CYRILLIC = ("оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё", "оаниівтерсклудмпязьбгчхцїйжюшєщфґ")
# Each code page has a handicap, since a rare one should need more evidence, and its languages.
_CODE_PAGES: dict[str, tuple[float, tuple[str, ...]]] = {
    "cp1252": (0, _WESTERN),
    "mac_roman": (2, _WESTERN),
    "cp850": (3, _WESTERN),
    "cp1250": (2, _CENTRAL),
    "cp1254": (2, ("ıüşçğöİâ",)),
    "cp1257": (4, ("šėųžąįūčę", "āēīšūņļžķģč", "äõüöšž")),
    "cp1251": (2, _CYRILLIC),
    "mac_cyrillic": (4, _CYRILLIC),
    "koi8_r": (5, _CYRILLIC),
    "cp866": (5, _CYRILLIC),
    "cp1253": (3, ("αοτιενρσκπμλςηυίάόέγδήωχθύφώβξζψϊ",)),
    "cp1255": (3, ("יוהלרתאבמשנםעדקחפכסןגטצזךףץ",)),
    "cp1256": (3, ("اليمونرتبةدعسفهكقأحجشطصىخإضزذثغئءظؤآ",)),
    "cp874": (4, ("านรอกเง่มย้ลวัดทีสติะบปคหแพขจไชใู็ุืโ์ำึถผซศณธญษภฟ",)),
    "gb18030": (1, ("",)),
    "cp950": (1, ("",)),
    "cp932": (1, ("",)),
    "cp949": (1, ("",)),
}
# The two-byte code pages keep their everyday characters together: first code, last code, cost.
_EVERYDAY = {
    "gb18030": ((0xB0A1, 0xD7F9, 7.0), (0xA1A1, 0xA3FE, 7.0)),
    "cp950": ((0xA140, 0xC67E, 7.3),),
    "cp932": ((0x829F, 0x8396, 5.0), (0x8140, 0x817E, 6.0), (0x889F, 0x9872, 7.0)),
    "cp949": ((0xB0A1, 0xC8FE, 6.7),),
}
_SIGNS = "\u00a0’‘“”„«»–—…×€£°·"
_ODD = 13.0  # the cost of a character that the language does not use


def decode(content: bytes, path: FilePath) -> str:
    """The text of a file, without its byte-order mark."""
    encoding = _unicode_form(content) or _code_page(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        raise FileError(
            f"{path}, {line_and_column(before, len(before))}: The text is damaged, or changes its "
            "encoding here. Retype that line, and save the file as UTF-8."
        ) from None
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")  # old programs end a file with these
    controls = list(re.finditer(r"[\x00-\x08\x0e-\x19]", text[:10_000]))
    if len(controls) > len(text[:10_000]) / 50 + 1:
        raise FileError(
            f"{path}, {line_and_column(text, controls[0].start())}: This is not text. "
            "Check that it is the file you meant."
        )
    return text


def line_and_column(text: str, position: int) -> str:
    """'line 3, column 7', as a text editor counts."""
    lines = text[:position].replace("\r\n", "\n").replace("\r", "\n")
    line, column = lines.count("\n") + 1, len(lines) - lines.rfind("\n")
    return f"line {line}, column {column}"


def _unicode_form(content: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    # In UTF-16, every ASCII character has a zero byte, always on the same side.
    even, odd = content[:2000:2].count(0), content[1:2000:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + len(content[:2000]) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    text = content.decode(errors="replace")
    bad = text.count("\ufffd") - content.count("\ufffd".encode())
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return "utf-8" if good >= 4 * bad else None


def _code_page(content: bytes) -> str:
    lines = b"\n".join([line for line in content.splitlines() if not line.isascii()][:1000])
    words = dict.fromkeys(w for w in re.split(rb'[\s,;"]', lines[:100_000]) if not w.isascii())
    sample = b" ".join(words)[:1000]

    def cost(page: str) -> float:
        handicap, languages = _CODE_PAGES[page]
        text = sample.decode(page, "replace")
        return handicap + min(_strangeness(text, page, letters) for letters in languages)

    # The list cannot be empty: mac_roman gives every byte a meaning.
    return min((page for page in _CODE_PAGES if _fits(content, page)), key=cost)


def _fits(content: bytes, page: str) -> bool:
    try:
        content.decode(page)
    except UnicodeDecodeError:
        return False
    return True


def _strangeness(text: str, page: str, letters: str) -> float:
    """Roughly minus the logarithm of the chance that a writer of this language typed the text."""
    latin = bool(letters) and "LATIN" in unicodedata.name(letters[0])
    cost, padded = 0.0, False
    for before, char, after in zip(" " + text, text, text[1:] + " ", strict=False):
        if char.isascii():
            continue
        neighbours = [other for other in (before, after) if other.isalpha()]
        if page in _EVERYDAY:
            code = int.from_bytes(char.encode(page, "replace"))
            cost += next((c for low, high, c in _EVERYDAY[page] if low <= code <= high), _ODD)
        elif char == "\u00a0" and len(neighbours) < 2:
            cost += 1 if padded else 5  # a table pasted from a web page has one in every cell
            padded = True
            continue
        elif char in _SIGNS:
            cost += _ODD if len(neighbours) == 2 and char not in "\u00a0’–" else 5
            continue
        else:
            rank = letters.find(char if char in letters else char.lower())
            cost += _ODD if rank < 0 else 2 + log(1 + rank / 2) + 1.5 * char.isupper()
        # Accents stand among ASCII letters, and other scripts keep to themselves.
        cost += (1 if latin else 4) * sum(other.isascii() != latin for other in neighbours)
        cost += 5 * ((before.islower() and char.isupper()) or (char.islower() and after.isupper()))
    return cost
