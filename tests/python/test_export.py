import contextlib
import json
import shutil
import stat

import duckdb
import pytest

from support import lines
from support.fleet import FORMAT_1, adopt
from support.project import ROOT, Project

MARKER = "zq7marker"
TABLES = ("billing_events", "sessions", "turns", "tool_calls")
STRUCTURE = {"type", "role", "timestamp"}
EXPORTED_NAMES = {
    "name",
    "tool",
    "toolName",
    "model",
    "modelID",
    "skill",
    "attributionSkill",
    "branch",
    "gitBranch",
}
JULY = 30 * 86400


def marked(value, key=None):
    if isinstance(value, dict):
        return {name: marked(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [marked(item, key) for item in value]
    if not isinstance(value, str) or key in STRUCTURE | EXPORTED_NAMES:
        return value
    return f"/{MARKER}{value}" if key == "cwd" else f"{value}{MARKER}"


def plant_markers(target):
    """The sample's JSON files, with the marker in every string and in the files' folder."""
    for source in (ROOT / "sample").rglob("*.json*"):
        text = source.read_text()
        records = []
        for record in [text] if source.suffix == ".json" else text.splitlines():
            with contextlib.suppress(json.JSONDecodeError):
                records.append(marked(json.loads(record)))
        lines.write(target / MARKER / source.relative_to(ROOT / "sample"), records)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp(MARKER))
    plant_markers(project.sources)
    windows = {"cwd": f"C:\\Users\\{MARKER}\\ledger\\"}
    for session, second in (("late-1", 3650 * 86400), ("late-2", 3650 * 86400 + JULY)):
        reply = lines.assistant(session, second + 1, f"msg_{session}", **windows)
        lines.write(
            project.sources / f"{session}.jsonl", [lines.user(session, second, "hi", **windows), reply]
        )
    return project.build()


@pytest.fixture
def project(built, tmp_path):
    return built.copy(tmp_path)


def export(project, *options, owner="ada", **run_options):
    return project.cli("export", project.folder / "fleet", f"--owner={owner}", *options, **run_options)


def rows(project, table, columns="*"):
    files = f"{project.folder}/fleet/{table}/*/*/*.parquet"
    with duckdb.connect() as connection:
        return connection.execute(f"select {columns} from '{files}' order by all").fetchall()


def files(project):
    found = (project.folder / "fleet").rglob("*")
    return {path: (path.stat().st_ino, path.read_bytes()) for path in found if path.is_file()}


def test_no_text_of_a_transcript_is_exported(project):
    export(project)

    for column in ("session_id", "project", "subagent_type", "provider"):
        assert project.value(f"select count(*) from billing_events where {column} like '%{MARKER}%'")
    for table in TABLES:
        assert rows(project, table)
        assert MARKER not in repr(rows(project, table))
    for path, (_, content) in files(project).items():
        assert MARKER not in str(path.relative_to(project.folder))
        assert MARKER.encode() not in content
    assert {("ledger",), ("kiln-cli",)} <= set(rows(project, "billing_events", "project"))


def test_every_row_is_exported_under_a_key_of_its_own(project):
    export(project)

    for table, key, source in (
        ("billing_events", "event_id", "billing_events"),
        ("turns", "turn_id", "ctx_turns"),
        ("tool_calls", "tool_call_id", "ctx_tool_calls"),
    ):
        count = project.value(f"select count(*) from {source}")
        assert rows(project, table, f"count(*), count(distinct {key}), max(format_version)") == [
            (count, count, 2)
        ]
    assert len(rows(project, "billing_events", "distinct agent")) == 7
    assert {stat.S_IMODE(path.stat().st_mode) for path in files(project)} == {0o600}


def test_only_changed_partitions_are_replaced_and_by_rename(project):
    export(project)
    before = files(project)
    assert "0 files written" in export(project).stdout
    assert files(project) == before

    project.execute("update billing_events set output_tokens = 7 where session_id = 'late-2'")
    export(project)

    after = files(project)
    [changed] = [path for path in after if after[path] != before[path]]
    assert changed.parts[-4:-1] == ("billing_events", "owner=ada", "month=2036-07")
    assert after[changed][0] != before[changed][0]


def test_a_second_warehouse_on_the_machine_adds_files_of_its_own(project, tmp_path):
    export(project)
    before = files(project)

    project.copy(tmp_path / "second").cli("export", project.folder / "fleet", "--owner", "ada")

    assert files(project).items() > before.items()
    assert len(files(project)) == 2 * len(before)


@pytest.mark.slow
def test_pruned_sessions_stay_on_the_bill_unless_dropped(project):
    export(project)
    before = files(project)
    project.cli("prune", "--session", "late-2", "--yes")

    export(project)
    assert files(project) == before

    export(project, "--drop-pruned")
    assert set(files(project)) == {path for path in before if path.parent.name != "month=2036-07"}


@pytest.mark.slow
@pytest.mark.parametrize("day", [-1, 1])
def test_resuming_a_pruned_session_keeps_its_earlier_bill(tmp_path, day):
    project = Project(tmp_path)
    transcript = lines.write(project.sources / "a.jsonl", [lines.assistant("a", 0, "msg_before")])
    export(project.build())
    project.cli("prune", "--session", "a", "--yes")
    export(project)
    lines.write(transcript, [lines.assistant("a", day * 86400, "msg_after")], "a")

    export(project.build())

    assert rows(project, "billing_events", "count(*), sum(cost_usd)::double") == [(2, 0.009)]
    assert "0 files written" in export(project).stdout


def test_a_model_is_never_exported_as_a_path(project):
    exported_as = {
        "/Users/ada/clients/acme/q4.gguf": "q4.gguf",
        "C:\\Users\\ada\\q5.gguf": "q5.gguf",
        "~/acme/llama": "llama",
        "lmstudio//home/tuned": "tuned",
        "acme/q6.gguf": "q6.gguf",
        "openrouter/anthropic/claude-sonnet-4.6": "openrouter/anthropic/claude-sonnet-4.6",
    }
    name = "['" + "', '".join(exported_as) + f"'][1 + rowid % {len(exported_as)}]"
    project.execute(f"update billing_events set model = {name}, price_key = {name}")

    export(project)

    assert set(rows(project, "billing_events", "model, price_key")) == {(n, n) for n in exported_as.values()}


def test_a_subagents_replies_through_a_gateway_are_named_by_their_times(tmp_path):
    project = Project(tmp_path)
    relayed = [lines.assistant("s", second, "relayed", requestId=None) for second in (1, 2)]
    lines.write(project.sources / "s/subagents/agent-a.jsonl", relayed)
    lines.write(project.sources / "s.jsonl", [lines.assistant("s", 3, "msg_direct")])
    export(project.build())

    assert rows(project, "sessions", "[second(time) for time in reply_times]") == [([1, 2],)]


def test_a_kept_row_of_format_1_loses_its_path(project):
    adopt(shutil.copytree(FORMAT_1, project.folder / "fleet"), project)
    assert ("/Users/ada/acme/q4.gguf",) in rows(project, "billing_events", "model")

    export(project)

    assert [row for row in rows(project, "billing_events", "model") if "q4" in str(row)] == [("q4.gguf",)]


def test_group_also_opens_an_earlier_private_export(project):
    export(project)

    export(project, "--group")

    folder = project.folder / "fleet"
    modes = {(path.is_dir(), stat.S_IMODE(path.stat().st_mode)) for path in [folder, *folder.rglob("*")]}
    assert modes == {(True, 0o770), (False, 0o640)}


def test_the_export_says_when_the_tables_are_behind(project):
    assert export(project).stderr == ""
    project.execute("update sessionmart_internal.build_state set watermark = watermark - 1")

    assert "behind" in export(project).stderr


def test_an_owner_is_a_name_and_never_a_path(project):
    owner = "../../O'Neil *\\Zoë"
    export(project, "--group", owner=owner)

    folders = {path.relative_to(project.folder / "fleet").parts[1] for path in files(project)}
    assert folders == {"owner=..%2F..%2FO%27Neil%20%2A%5CZo%C3%AB"}
    assert rows(project, "sessions", "distinct owner") == [(owner,)]
    assert {stat.S_IMODE(path.stat().st_mode) for path in files(project)} == {0o640}


@pytest.mark.parametrize("owner", [" ", "a\x1b[2J", "é" * 50])
def test_an_unusable_owner_is_refused(project, owner):
    done = export(project, owner=owner, check=False)

    assert (done.returncode, files(project)) == (1, {})
    assert "--owner" in done.stderr


@pytest.mark.parametrize("damage", ["newer", "cut"])
def test_an_earlier_file_that_cannot_be_understood_is_left_alone(project, damage):
    export(project)
    file = min(files(project))
    if damage == "newer":
        duckdb.execute(f"copy (select 3 as format_version) to '{file}'")
    else:
        file.write_bytes(file.read_bytes()[:100])
    before = files(project)

    done = export(project, check=False)

    assert (done.returncode, files(project)) == (1, before)
    assert file.name in done.stderr
