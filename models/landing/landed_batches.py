"""Runs the loader, so that `dbt build` is the whole job."""

import json
from pathlib import Path
from typing import Any

from dbt.adapters.events.logging import AdapterLogger

from sessionmart_loader import discovery
from sessionmart_loader.dbt_plugin import project_dir
from sessionmart_loader.load import load
from sessionmart_warehouse import settings, warehouse
from sessionmart_warehouse.errors import UserError


def sources_to_read(chosen: str | list[str], target_name: str) -> list[Path]:
    if chosen:
        return settings.split_paths(chosen) if isinstance(chosen, str) else [Path(path) for path in chosen]
    return [project_dir() / "sample"] if target_name == "sample" else discovery.default_sources()


def model(dbt: Any, session: Any) -> Any:
    sources = sources_to_read(json.loads(dbt.config.meta_get("sources")), dbt.config.meta_get("target_name"))
    log = AdapterLogger("sessionmart")
    # The loader commits batch by batch, which it could not do inside dbt's transaction.
    with session.cursor() as connection:
        connection.execute(f"use {warehouse.quote_name(dbt.this.database)}")
        try:
            for notice in load(
                connection, discovery.scan(sources), lambda text: log.info("{}", text)
            ).notices:
                log.info("{}", notice)
        except UserError as error:
            # Raised here it would be printed as a traceback; the post-hook raises it as one line.
            session.execute("set variable sessionmart_load_error = ?", [str(error)])
            return session.sql("select 1")
    return session.sql("from sessionmart_archive.batches")
