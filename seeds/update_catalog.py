"""Rewrite catalog_prices.csv from the installed genai-prices, and set the date of the price list.

Example:
  pip install --upgrade genai-prices && python seeds/update_catalog.py
"""

import argparse
import csv
import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from pathlib import Path

import genai_prices
from genai_prices import data_snapshot, types

SEEDS = Path(__file__).parent
# The vendor's id in genai-prices: our name for it, and how the ids of its own models begin.
# Resellers are left out, since a transcript seldom says which one served a call.
VENDORS = {
    # OpenAI does not sell gpt-oss, which mostly runs on the user's own machine.
    "openai": ("openai", r"gpt-(?!oss)|o\d|chatgpt-|codex-"),
    "google": ("google", "gemini-"),
    "deepseek": ("deepseek", "deepseek-"),
    "x-ai": ("xai", "grok-"),
    "zai": ("zai", "glm-"),
    "moonshotai": ("moonshotai", "kimi-|moonshot-"),
    "minimax": ("minimax", "minimax-"),
    "mistral": ("mistral", "[a-z]+[sx]tral-"),
    "cohere": ("cohere", "command-"),
    "meta": ("meta", "muse-"),
    "cursor": ("cursor", "composer-"),
}
RATES = {
    "input": "input_mtok",
    "output": "output_mtok",
    "cache_write_5m": "cache_write_mtok",
    "cache_write_1h": "cache_write_1h_mtok",
    "cache_read": "cache_read_mtok",
}
LONG_CONTEXT = ["long_context_threshold", "long_context_input", "long_context_output"]
COLUMNS = ["model", "provider", "effective_date", *RATES, *LONG_CONTEXT, "peak_hours", "peak_multiplier"]
NOT_TEXT = re.compile("banana|omni|audio|image|realtime|transcribe|tts|live|voice|embed|ocr|voxtral")
# bare_model_id() takes these off before a price is looked up.
DECORATED = re.compile(r"[/:]|-\d{4}-\d\d-\d\d")

Row = dict[str, object]


def exact_ids(clause: object) -> Iterator[str]:
    if isinstance(clause, types.ClauseEquals):
        yield clause.equals
    elif isinstance(clause, types.ClauseOr):
        for part in clause.or_:
            yield from exact_ids(part)


def base(rate: Decimal | types.TieredPrices | None) -> Decimal | None:
    return rate.base if isinstance(rate, types.TieredPrices) else rate


def rates(price: types.ModelPrice) -> Row:
    """Empty for a price that the seed's columns cannot express."""
    given = {column: getattr(price, name, None) for column, name in RATES.items()}
    if not (base(given["input"]) and base(given["output"])):
        return {}
    row: Row = {column: base(rate) for column, rate in given.items()}
    tiers = {side: getattr(given[side], "tiers", []) for side in ("input", "output")}
    thresholds = {tier.start for side in tiers.values() for tier in side}
    if len(thresholds) > 1:
        return {}
    if thresholds:
        row["long_context_threshold"] = thresholds.pop()
        for side, steps in tiers.items():
            row[f"long_context_{side}"] = steps[0].price if steps else row[side]
    return row


def peak(windows: list[tuple[types.TimeOfDateConstraint, Row]], off_peak: Row) -> Row | None:
    """None unless the windows are whole hours."""
    if any(when.start_time.minute or when.end_time.minute for when, _ in windows):
        return None
    hours = [hour for when, _ in windows for hour in range(when.start_time.hour, when.end_time.hour)]
    multiplier = Decimal(str(windows[0][1]["input"])) / Decimal(str(off_peak["input"]))
    return {"peak_hours": str(hours), "peak_multiplier": multiplier}


def periods(model: types.ModelInfo) -> list[Row]:
    """The model's rates by start date. A period without rates leaves its calls unpriced."""
    prices = model.prices if isinstance(model.prices, list) else [types.ConditionalPrice(prices=model.prices)]
    rows: list[Row] = []
    windows: dict[int, list[tuple[types.TimeOfDateConstraint, Row]]] = {}
    for price in prices:
        if isinstance(price.constraint, types.TimeOfDateConstraint):
            windows.setdefault(len(rows), []).append((price.constraint, rates(price.prices)))
        else:
            rows.append(
                rates(price.prices) | {"effective_date": price.constraint and price.constraint.start_date}
            )
    # Windows follow the periods that they apply to. An undated period before dated ones was flat.
    for end, listed in windows.items():
        terms = peak(listed, rows[end - 1])
        for n in range(min(1, end - 1), end):
            rows[n] = rows[n] | terms if terms else {"effective_date": rows[n]["effective_date"]}
    return rows if any("input" in row for row in rows) else []


def catalog() -> Iterator[Row]:
    providers = {provider.id: provider for provider in data_snapshot.get_snapshot().providers}
    for provider_id, (vendor, own_ids) in VENDORS.items():
        provider = providers[provider_id]
        names = {name.lower() for model in provider.models for name in (model.id, *exact_ids(model.match))}
        for name in sorted(names):
            is_wanted = re.match(own_ids, name) and not NOT_TEXT.search(name) and not DECORATED.search(name)
            if is_wanted and (model := provider.find_model(name)):
                yield from ({"model": name, "provider": vendor} | row for row in periods(model))


def write(name: str, columns: list[str], rows: list[Row]) -> None:
    with (SEEDS / name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--as-of",
        type=date.fromisoformat,
        default=date.today(),
        help="the day on which both price seeds were last known to be right (default: today)",
    )
    as_of = parser.parse_args().as_of
    with (SEEDS / "list_prices.csv").open(encoding="utf-8") as file:
        checked = {row["model"] for row in csv.DictReader(file)}
    rows = [row for row in catalog() if row["model"] not in checked]
    write("catalog_prices.csv", COLUMNS, rows)
    source = f"genai-prices {genai_prices.__version__}"
    write("price_list.csv", ["as_of", "catalog_source"], [{"as_of": as_of, "catalog_source": source}])
    print(f"{len(rows)} rows from {source}.")


if __name__ == "__main__":
    main()
