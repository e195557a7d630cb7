"""A few invented judgments, laid out as the two bulk sets are."""

import datetime
import io
import json
import tarfile

import pyarrow as pa
import pyarrow.parquet as pq

from nazeer import sample


def write_year(root, year, *parts, named_for=None):
    """Each part is a list of the sample's judgments, which become one archive."""
    stems = {name: f"{named_for or year}_{name}" for names in parts for name in names}
    files = {name: f"{stem}_EN.txt" for name, stem in stems.items()}
    archives = {f"part-{n}.tar" if n else "english.tar": names for n, names in enumerate(parts)}
    _write_archives(root / f"data/tar/year={year}/english/english.index.json", archives, files)
    rows = [
        {"path": stem, "title": f"Listed {name}", "decision_date": f"02-03-{year}"}
        for name, stem in stems.items()
    ]
    _write_listing(root / f"metadata/parquet/year={year}", rows)


def write_bench(root, year, code, bench, names, stem=None):
    """One archive. As in the real set, it takes a new name when it grows."""
    keys = f"year={year}/court={code}/bench={bench}"
    stems = {name: stem or f"{name}_1_{year}-03-02" for name in names}
    files = {name: f"{stem}.txt" for name, stem in stems.items()}
    for old in (root / "data/tar" / keys).glob("*.tar"):
        old.unlink()
    archives = {f"part-{len(names)}.tar": names}
    _write_archives(root / f"data/tar/{keys}/data.index.json", archives, files)
    rows = [
        {
            "court_code": code.replace("_", "~"),
            "title": f"WP/12/{year} of {name.upper()} Vs THE STATE",
            "description": "The opening words of the order",
            "judge": "HON'BLE SHRI JUSTICE A. RAO,HON'BLE SMT. JUSTICE B. SEN",
            "pdf_link": f"court/cnrorders/{bench}/orders/{stem}.pdf",
            "date_of_registration": f"01-01-{year}",
            "decision_date": datetime.datetime(year, 3, 2),
            "court": {"27_1": "Bombay High Court", "7_26": "High Court of Delhi"}[code],
        }
        for name, stem in stems.items()
    ]
    _write_listing(root / "metadata/parquet" / keys, rows)


def _write_archives(index, archives, files):
    index.parent.mkdir(parents=True, exist_ok=True)
    parts = []
    for archive_name, names in archives.items():
        with tarfile.open(path := index.with_name(archive_name), "w") as archive:
            for name in names:
                data = (sample.FOLDER / "judgments" / f"invented-{name}.txt").read_bytes()
                member = tarfile.TarInfo(files[name])
                member.size = len(data)
                archive.addfile(member, io.BytesIO(data))
        listed, size = [files[name] for name in names], path.stat().st_size
        parts.append({"name": path.name, "files": listed, "file_count": len(names), "size": size})
    index.write_text(json.dumps({"parts": parts}))


def _write_listing(folder, rows):
    folder.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.Table.from_pylist(rows), folder / "metadata.parquet")
