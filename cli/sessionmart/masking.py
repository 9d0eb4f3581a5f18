"""DuckDB expressions that make text fit to store: no NUL characters and, on request, no credentials."""

MASK = "[masked]"

# While JSON is masked, QUOTE stands for the quotes around its strings and BACKSLASH for `\\`. The patterns
# then see each string as the text it holds. None of them masks a QUOTE or a backslash that starts an
# escape, so the JSON stays valid.
QUOTE, BACKSLASH = "\x01", "\x02"

# The start of a word, also straight after a written-out "\n" or a terminal colour code.
_START = rf"(?:^|[^A-Za-z0-9]|[\\{BACKSLASH}][nrt]|\[[0-9;]*m)"

_TOKENS = (
    r"sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}",  # Anthropic, OpenAI, OpenRouter
    r"sk-[A-Za-z0-9]{20,}",
    r"[sr]k_(?:live|test)_\w{16,}|whsec_\w{24,}",  # Stripe
    r"gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}",
    r"(?:AKIA|ASIA)[A-Z0-9]{16}\b",  # AWS
    r"AIza[\w-]{35}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}",  # Google
    r"(?:xox[abeprs]|xapp)-[\w-]{10,}|hooks\.slack\.com/services/[\w/]{20,}",
    r"(?:npm|hf|gsk)_[A-Za-z0-9]{30,}|xai-[A-Za-z0-9]{30,}|pypi-AgE[\w-]{40,}",
    r"SG\.[\w-]{20,}\.[\w-]{20,}",  # SendGrid
    r"eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*",  # JSON web tokens
)

_KEY_LABEL = r"[A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----"
_SECRET_NAME = (
    r"(?i:password|passwd|passphrase|secret|token|(?:api|access|secret|private|account|auth)[_-]?key)"
)
_VALUE = rf"""[^\s"'`\\{QUOTE}{BACKSLASH}]"""
_ANY_QUOTE = rf"""(?:[\\{BACKSLASH}]?["']|{QUOTE})"""

# Each pattern's first group is kept, and the rest of its match is masked.
CREDENTIALS = (
    # A private key, or the lines of one that was cut off.
    rf"()-----BEGIN{_KEY_LABEL}"
    rf"(?:[^{QUOTE}]*?-----END{_KEY_LABEL}|(?:[^{QUOTE}]{{0,16}}?[A-Za-z0-9+/=]{{16,}})+)",
    rf"({_START})(?:{'|'.join(_TOKENS)})",
    r"(\d{8}:)AA[\w-]{32,}",  # Telegram bots
    rf"((?i:bearer +|authorization{_ANY_QUOTE}?: *{_ANY_QUOTE}?(?:basic|token) +))[\w.~+/=-]{{16,}}",
    # password = "...", "api_key": "...". What can follow a JSON string's end never starts a value.
    rf"""({_SECRET_NAME}{_ANY_QUOTE}? *[:=] *{_ANY_QUOTE})[\w!#%&*+/@^~-]{_VALUE}{{5,}}""",
    # DB_PASSWORD=..., ?token=..., --password=...
    rf"((?:PASSWORD|PASSWD|SECRET|TOKEN|_KEY|APIKEY|(?:[?&;]|--)[\w-]*{_SECRET_NAME})=)\w{_VALUE}{{5,}}",
    # Any other unquoted value is as likely to be code, unless it has a digit in it.
    rf"({_SECRET_NAME} *[:=] *)(?:[\w+/=-]*\d[\w+/=-]{{7,}}|[\w+/=-]{{7,}}\d[\w+/=-]*)",
)
# The one credential that is known by what follows it too.
_URL_PASSWORD = rf"""(://[\w.%+-]*:)[^\s"'`/\\{QUOTE}{BACKSLASH}]+@"""

# In this order, since an escaped backslash hides what follows it.
_JSON_SPELLINGS = (
    ("\\\\", BACKSLASH),
    ('\\"', "\x03"),
    ('"', QUOTE),
    ("\x03", '"'),
    ("\\n", "\n"),
    ("\\r", "\r"),
    ("\\t", "\t"),
)


def storable_text(column: str, *, masked: bool = False) -> str:
    """Postgres refuses NUL, and SQLite's text functions stop at it."""
    text = f"replace({column}, chr(0), '\ufffd')"
    return _mask(text) if masked else text


def storable_json(column: str, *, masked: bool = False) -> str:
    # json() drops the white space between values, so that any control character in the text is ours.
    text = f"cast(json({column}) as varchar)"
    spellings = _JSON_SPELLINGS if masked else _JSON_SPELLINGS[:1]
    for written, meant in spellings:
        text = _replace(text, written, meant)
    text = _replace(text, "\\u0000", "\ufffd")
    if masked:
        text = _mask(text)
    for written, meant in reversed(spellings):
        text = _replace(text, meant, written)
    return text


def _mask(text: str) -> str:
    for pattern in CREDENTIALS:
        text = rf"regexp_replace({text}, {_literal(pattern)}, '\1{MASK}', 'g')"
    return rf"regexp_replace({text}, {_literal(_URL_PASSWORD)}, '\1{MASK}@', 'g')"


def _replace(text: str, old: str, new: str) -> str:
    return f"replace({text}, {_literal(old)}, {_literal(new)})"


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
