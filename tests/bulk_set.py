"""A few invented judgments, laid out as the Supreme Court's bulk set is."""

import io
import json
import tarfile

import pyarrow as pa
import pyarrow.parquet as pq

from nazeer import sample


def write_year(root, year, *parts):
    """Each part is a list of the sample's judgments, which become one archive."""
    folder = root / f"data/tar/year={year}/english"
    folder.mkdir(parents=True, exist_ok=True)
    index = []
    for number, names in enumerate(parts):
        path = folder / (f"part-{number}.tar" if number else "english.tar")
        files = [f"{year}_{name}_EN.txt" for name in names]
        with tarfile.open(path, "w") as archive:
            for name, file in zip(names, files, strict=True):
                data = (sample.FOLDER / "judgments" / f"invented-{name}.txt").read_bytes()
                member = tarfile.TarInfo(file)
                member.size = len(data)
                archive.addfile(member, io.BytesIO(data))
        size = path.stat().st_size
        index.append({"name": path.name, "files": files, "file_count": len(files), "size": size})
    (folder / "english.index.json").write_text(json.dumps({"year": year, "parts": index}))
    rows = [
        {"path": f"{year}_{name}", "title": f"Listed {name}", "decision_date": f"02-03-{year}"}
        for names in parts
        for name in names
    ]
    listing = root / f"metadata/parquet/year={year}/metadata.parquet"
    listing.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.Table.from_pylist(rows), listing)
