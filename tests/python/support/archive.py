"""An archive filled by the loader alone, without dbt."""

import json

from sessionmart_loader.discovery import scan
from sessionmart_loader.load import load
from sessionmart_warehouse import warehouse


def encode(*records):
    return b"".join(json.dumps(record, ensure_ascii=False).encode() + b"\n" for record in records)


def note(label, **fields):
    """The smallest line that is a transcript's. `Archive.labels` reads the label back."""
    return {"type": "user", "sessionId": "s", "uuid": label} | fields


def notes(labels):
    return encode(*map(note, labels))


def openclaw_header(session, timestamp="2026-06-10T09:00:00.000Z"):
    return {"type": "session", "version": 3, "id": session, "timestamp": timestamp, "cwd": "/srv/bot"}


def openclaw_prompt(label, text="hello", timestamp="2026-06-10T09:00:01.000Z"):
    message = {"role": "user", "content": text}
    return {"type": "message", "id": label, "parentId": None, "timestamp": timestamp, "message": message}


class Archive:
    def __init__(self, folder):
        self.sources = folder / "sources"
        self.sources.mkdir(exist_ok=True)
        self.db = folder / "warehouse.duckdb"

    def write(self, name, content, mode="wb"):
        path = self.sources / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open(mode) as file:
            file.write(content)
        return path

    def append(self, name, content):
        return self.write(name, content, "ab")

    def load(self, *sources):
        with warehouse.connect(self.db, read_only=False) as connection:
            return load(connection, scan(list(sources) or [self.sources]), print)

    def query(self, sql):
        with warehouse.connect(self.db) as connection:
            return connection.execute(sql).fetchall()

    def lines(self, columns, where="true"):
        return self.query(f"select {columns} from sessionmart_archive.lines where {where} order by entry_id")

    def labels(self):
        """Each row as `<label>@<line number>`, in order; a rejected one has the label `!`."""
        rows = self.lines("coalesce(payload ->> 'uuid', payload ->> 'id', '!') || '@' || line_no")
        return " ".join(label for (label,) in rows)

    def formats(self):
        return dict(self.lines("parse_filename(file_path), file_format"))

    def skipped(self):
        files = "sessionmart_archive.files where skip_reason is not null"
        return dict(self.query(f"select parse_filename(file_path), skip_reason from {files}"))
