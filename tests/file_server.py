"""A folder served on this computer, with ranges, and with faults on request."""

import threading
import zlib
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, wanted = self.server, self.headers["Range"]
        server.requests.append((self.path, wanted))
        server.on_request(self.path)
        if self.path.startswith("/?") and server.is_bucket:
            return self.list_folders(parse_qs(self.path[2:])["prefix"][0])
        file = server.folder / self.path.lstrip("/")
        if server.refusals or not file.is_file():
            return self.send_error(server.refusals.pop(0) if server.refusals else 404)
        data = file.read_bytes()
        version = f'"{zlib.crc32(data)}"'
        partly = wanted and server.ranges and self.headers["If-Range"] in (None, version)
        start = int(wanted.removeprefix("bytes=").rstrip("-")) if partly else 0
        if partly and start >= len(data):
            return self.send_error(416)
        self.send_response(206 if partly else 200)
        if partly:
            self.send_header("Content-Range", f"bytes {start}-{len(data) - 1}/{len(data)}")
        self.send_header("ETag", version)
        self.send_header("Content-Length", str(len(data) - start))
        self.end_headers()
        return self.wfile.write(data[start : server.cut_at.get(file.name)])

    def list_folders(self, prefix):
        """As S3's ListObjectsV2 does, with "/" for its delimiter."""
        folders = "".join(
            f"<CommonPrefixes><Prefix>{prefix}{each.name}/</Prefix></CommonPrefixes>"
            for each in (self.server.folder / prefix).glob("*/")
        )
        self.send_response(200)
        self.end_headers()
        self.wfile.write(
            '<ListBucketResult xmlns="http://s3.amazonaws.com/doc/2006-03-01/">'
            f"<Prefix>{prefix}</Prefix>{folders}</ListBucketResult>".encode()
        )

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    folder.mkdir(exist_ok=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.folder, server.url = folder, f"http://127.0.0.1:{server.server_port}"
        server.requests, server.refusals, server.cut_at, server.ranges = [], [], {}, True
        server.is_bucket = True
        server.on_request = lambda path: None
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
