"""A small bestiary, and workbooks written part by part as spreadsheets write them."""

import io
import zipfile
from xml.sax.saxutils import escape

from helpers import write
from rulewright.game.load import load_game
from rulewright.support.problems import Problems

BEASTS = """\
scales:
  size: [small, medium, very_large]
records:
  creature:
    fields:
      name: text
      size: {type: size, default: medium}
      hp: {type: 0..9999, label: Hit Points}
      flies: flag
      lairs: {list: text}
"""


def loaded(folder, files, rules=BEASTS, record="creature", **keys):
    """The catalogue, if it loads, and each problem as "file:line:column: message | fix"."""
    keys = {"record": record, "from": next(iter(files)).partition("/")[0], **keys}
    declared = "".join(f"    {key}: {value}\n" for key, value in keys.items())
    write(folder, {"rules.yaml": f"{rules}catalogues:\n  beasts:\n{declared}"})
    write(folder, {n: c.encode() if isinstance(c, str) else c for n, c in files.items()})
    problems = Problems()
    game = load_game(folder / "rules.yaml", problems)
    said = [
        f"{p.where.source.path.name}:{p.where.line}:{p.where.column}: {p.message} | {p.fix}"
        for p in problems
    ]
    return game and game.catalogues["beasts"], said


def entries(folder, files, rules=BEASTS, **keys):
    catalogue, said = loaded(folder, files, rules, **keys)
    assert said == []
    return catalogue.entries


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return buffer.getvalue()


class Xml(str):
    """A cell as it is stored. In XLSX, what follows its address."""


DATE_STYLE, FRACTION_STYLE, PERCENT_STYLE = 1, 2, 3
_STYLES = (
    '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/><xf numFmtId="12"/>'
    '<xf numFmtId="9"/></cellXfs></styleSheet>'
)
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def xlsx(sheets, after="", shared=()):
    """`sheets` has the rows of each, as a list or by number. `after` follows the cells."""

    def cell(address, value):
        if isinstance(value, Xml):
            return f'<c r="{address}" {value}</c>'
        if isinstance(value, str):
            text = f'<is><t xml:space="preserve">{escape(value)}</t></is>'
            return f'<c r="{address}" t="inlineStr">{text}</c>' if value else ""
        kind = "b" if isinstance(value, bool) else "n"
        return f'<c r="{address}" t="{kind}"><v>{value + 0}</v></c>'

    parts, names, links = {}, "", ""
    for n, (name, rows) in enumerate(sheets.items(), 1):
        numbered = rows.items() if isinstance(rows, dict) else enumerate(rows, 1)
        data = "".join(
            f'<row r="{r}">{"".join(cell(f"{chr(65 + c)}{r}", v) for c, v in enumerate(row))}</row>'
            for r, row in numbered
        )
        parts[f"xl/worksheets/s{n}.xml"] = (
            f"<worksheet><sheetData>{data}</sheetData>{after}</worksheet>"
        )
        names += f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>'
        links += (
            f'<Relationship Id="r{n}" Type="{_RELATIONS}/worksheet" Target="worksheets/s{n}.xml"/>'
        )
    main = f'<Relationship Id="r" Type="{_RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{main}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{_RELATIONS}"><sheets>{names}</sheets>'
            "</workbook>",
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            "xl/styles.xml": _STYLES,
            "xl/sharedStrings.xml": f"<sst>{''.join(f'<si><t>{t}</t></si>' for t in shared)}</sst>",
            **parts,
        }
    )


def ods(sheets):
    def cell(value):
        if isinstance(value, Xml):
            return f"<table:table-cell {value}</table:table-cell>"
        if value == "":
            return "<table:table-cell/>"
        if isinstance(value, str):
            kind = 'office:value-type="string"'
        elif isinstance(value, bool):
            kind = f'office:value-type="boolean" office:boolean-value="{str(value).lower()}"'
        else:
            kind = f'office:value-type="float" office:value="{value}"'
        return cell(Xml(f"{kind}><text:p>{escape(str(value))}</text:p>"))

    def row(cells):
        if isinstance(cells, Xml):
            return cells
        return f"<table:table-row>{''.join(map(cell, cells))}</table:table-row>"

    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(row, rows))}</table:table>'
        for name, rows in sheets.items()
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )
