"""Write this warehouse's costs and counts, without any text, to a shared fleet folder.

Files are Parquet, one per table and month. A second run replaces only those that changed.

Example:
  sessionmart export /mnt/fleet --owner ada@example.com
"""

import argparse
import tempfile
from pathlib import Path

from sessionmart.build.current import open_current, warn_if_stale
from sessionmart.export import delivery, layout, staging
from sessionmart.terminal.rows import plain
from sessionmart_warehouse.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the fleet folder")
    parser.add_argument("--owner", required=True, metavar="NAME", help="whose spend this is, as in teams.csv")
    parser.add_argument(
        "--drop-pruned",
        action="store_true",
        help="also take out rows exported earlier for sessions that have since been pruned",
    )
    parser.add_argument(
        "--group",
        action="store_true",
        help="let the folder's group read the files and add their own (default: only you)",
    )


def run(args: argparse.Namespace) -> int:
    owner = layout.checked_owner(args.owner)
    with tempfile.TemporaryDirectory(prefix="sessionmart-export-") as scratch:
        # Staged locally first, so a slow share does not keep builds out of the warehouse.
        with open_current(args.db, refresh=False) as connection:
            staging.require_built(connection, args.db)
            warn_if_stale(connection)
            share = layout.Share(args.folder, owner, layout.warehouse_id(connection, args.db))
            local = layout.Share(Path(scratch), owner, share.warehouse_id)
            staged = staging.stage(connection, share, local, keep=not args.drop_pruned)
        try:
            files = delivery.deliver(staged, share, for_group=args.group)
        except OSError as error:
            raise UserError(f"cannot write to {args.folder}: {error.strerror}") from error
    print(
        plain(
            f"Exported {owner} to {args.folder}: {files['written']} files written, "
            f"{files['unchanged']} unchanged, {files['removed']} removed."
        )
    )
    return 0
