"""XML parsed with no entity expanded and nothing fetched, and its text in reading order."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from html.entities import html5
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from w2v_core.errors import InputError, quoted
from w2v_core.io.formats.document import PARAGRAPH, RAISED_NUMBER, spaced

# A rule takes an element and its parent, and gives one of these, or the mark to put around it.
SKIP, ASIDE = "skip", "aside"
_LONGEST_ENTITY = 2  # characters: a letter and its accent
Rule = Callable[[Element, Element], str]


def parse_xml(xml: str | bytes) -> Element:
    """The tree, with names that lack their prefixes. An entity may name one character, no more."""
    tree, parser = TreeBuilder(), expat.ParserCreate()
    declared: dict[str, str] = {}

    @cache
    def used() -> set[str]:
        text = xml if isinstance(xml, str) else xml.replace(b"\0", b"").decode(errors="replace")
        return set(re.findall(r"&([^\s&;]+);", text))

    def start(tag: str, attributes: dict[str, str]) -> None:
        tree.start(_local(tag), {_local(key): value for key, value in attributes.items()})

    def declare(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if not is_parameter:
            # Now, since expat would expand it inside an attribute.
            if value and len(value) > _LONGEST_ENTITY and name in used():
                raise _needs(name)
            declared.setdefault(name, value or "")

    def refer(name: str, is_parameter: bool = False) -> None:
        if not is_parameter:
            characters = declared.get(name, html5.get(f"{name};", ""))
            if not 1 <= len(characters) <= _LONGEST_ENTITY:
                raise _needs(name)
            tree.data(characters)

    parser.UseForeignDTD(True)  # so that &nbsp; comes to `refer`. No DTD is ever loaded.
    parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
    parser.ExternalEntityRefHandler = lambda name, *_: _skip_dtd(parser, name)
    parser.DefaultHandler = lambda text: None  # Setting it turns expansion off.
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: tree.end(_local(tag))
    parser.CharacterDataHandler, parser.buffer_text = tree.data, True
    parser.EntityDeclHandler, parser.SkippedEntityHandler = declare, refer
    parser.Parse(xml.lstrip(), True)
    return tree.close()


def text_of(roots: Iterable[Element], rule: Rule) -> str:
    """The text of some elements. What is set aside, such as a footnote, follows the rest."""
    queue = list(roots)

    def inside(element: Element) -> Iterator[str]:
        yield spaced(element.text)
        for child in element:
            if (mark := rule(child, element)) == ASIDE:
                queue.append(child)
            elif mark != SKIP:
                yield mark
                if child.text or len(child):
                    yield from inside(child)
                    yield mark
            yield spaced(child.tail)

    return PARAGRAPH.join("".join(inside(element)) for element in queue)


def drop_number(raised: Element) -> bool:
    """Empty a raised element if it holds only a number, such as a footnote's. Says if it did."""
    if is_number := bool(RAISED_NUMBER.fullmatch("".join(raised.itertext()))):
        raised.text, raised[:] = None, []
    return is_number


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _skip_dtd(parser: expat.XMLParserType, entity: str | None) -> int:
    """Take any outside DTD for empty, and refuse an entity that stands for another file."""
    if entity:
        raise _needs(entity)
    return parser.ExternalEntityParserCreate(None).Parse("", True)


def _needs(entity: str) -> InputError:
    return InputError(
        f"needs the entity {quoted(f'&{entity};')}, and entities are never expanded. If you trust "
        "the file, write them out (xmllint --noent --dropdtd --loaddtd), and give the result."
    )
