"""Files and archives for the tests of reading."""

import io
import tarfile
import zipfile

import pyarrow
import pyarrow.parquet

from nazeer.read.sources.contents import sources_in
from nazeer.read.sources.options import Options
from nazeer.read.sources.source import Source


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zip_of(members, method=zipfile.ZIP_DEFLATED, file=None):
    file = file or io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def tar_of(members):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w") as archive:
        for name, data in members.items() if isinstance(members, dict) else members:
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return file.getvalue()


def parquet_of(rows):
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), file)
    return file.getvalue()


class Pipe(io.BytesIO):
    def seekable(self):
        return False

    def seek(self, *_):
        raise io.UnsupportedOperation


def inside(name, data, **options):
    data = data.encode() if isinstance(data, str) else data
    return list(sources_in(name, name, io.BytesIO(data), Options(**options)))


def outline(found):
    """Each source's id, and each skipped thing's cause."""
    return [each.id if isinstance(each, Source) else each.cause for each in found]
