"""The few lines that end a build."""

from pathlib import Path

from sessionmart_warehouse import warehouse


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def state_of(db: Path) -> list[str]:
    """What the warehouse adds up to, what needs attention, and what to try next."""
    with warehouse.connect(db) as connection:
        [figures] = connection.execute(Path(__file__).with_suffix(".sql").read_text()).fetchall()
    sessions, cost, first_day, last_day, unpriced_calls, unpriced_models, rejected, skipped = figures

    days = f", {first_day} to {last_day}" if first_day else ""
    lines = [f"Cost so far: ${cost:,.2f} in {counted(sessions, 'session')}{days}."]
    models = unpriced_models or "no model"
    attention = {
        f"{counted(unpriced_calls, 'call')} without a price ({models})": unpriced_calls,
        counted(rejected, "rejected line"): rejected,
        f"{counted(skipped, 'file')} skipped": skipped,
    }
    if listed := "; ".join(text for text, count in attention.items() if count):
        lines.append(f"Attention: {listed}. See `sessionmart report health`.")
    return [
        *lines,
        "Try: `sessionmart report daily`, `sessionmart report sessions`, `sessionmart dashboard`.",
    ]
