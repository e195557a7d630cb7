"""Word files made from a few lines of XML."""

import io
import zipfile


def docx(document, **parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in {"document": f"<body>{document}</body>", **parts}.items():
            space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
            archive.writestr(
                f"word/{name}.xml", f'<{name} xmlns="{space}" xmlns:w="{space}">{xml}</{name}>'
            )
    return packed.getvalue()


def para(words, settings="", more=""):
    return f"<p><pPr>{settings}</pPr><r><t>{words}</t></r>{more}</p>"
