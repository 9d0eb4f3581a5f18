"""Copies of the checkout, for tests that install or edit it."""

import shutil
import subprocess

from support.project import ROOT


def copy_checkout(folder):
    build_output = ("target", "logs", "dist", "dbt_packages", "__pycache__", "*.duckdb*")
    return shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", *build_output)
    )


def committed_copy(folder):
    copy_checkout(folder)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init", "--initial-branch=main"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        subprocess.run(["git", *command], cwd=folder, check=True, capture_output=True)
    return folder
