"""Small PDFs for the tests to read."""

import zlib

import pypdfium2


def pdf(*pages, trailer=b"", to_unicode=b""):
    """A page is its text, or a pair of its text and a `picture` that lies under it."""
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"",
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    if to_unicode:
        objects[2] = objects[2].replace(b">>", b"/ToUnicode 4 0 R>>")
        objects.append(_stream(to_unicode))
    kids = []
    for page in pages:
        text, image = (page, None) if isinstance(page, str) else page
        drawing = resources = b""
        if image:
            width, height, grey = image
            kind = b"/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 8"
            objects.append(_stream(grey, kind % (width, height)))
            drawing, resources = (
                b"q 595 0 0 842 0 0 cm /I Do Q ",
                b"/XObject<</I %d 0 R>>" % len(objects),
            )
        shown = b"".join(
            b"<%s>Tj T* " % line.encode("latin-1").hex().encode() for line in text.splitlines()
        )
        top = 30 if image else 790
        objects.append(_stream(drawing + b"BT/F 12 Tf 18 TL 50 %d Td %sET" % (top, shown)))
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents %d 0 R"
            b"/Resources<</Font<</F 3 0 R>>%s>>>>" % (len(objects), resources)
        )
        kids.append(b"%d 0 R" % len(objects))
    objects[1] = b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(kids), b" ".join(kids))
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    end = b"trailer<</Root 1 0 R/Size %d%s>>\nstartxref\n%d\n%%%%EOF\n"
    return data + table + end % (len(objects) + 1, trailer, len(data))


def picture(text):
    """What a scanner would make of a page with this text."""
    with pypdfium2.PdfDocument(pdf(text)) as document:
        bitmap = document[0].render(scale=2, grayscale=True)
        return bitmap.stride, bitmap.height, bytes(bitmap.buffer)


def _stream(content, keys=b""):
    packed = zlib.compress(content)
    return b"<<%s/Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (keys, len(packed), packed)
