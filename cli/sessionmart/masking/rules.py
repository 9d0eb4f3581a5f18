"""What a credential looks like. The patterns are in RE2's syntax, which DuckDB reads too."""

from typing import NamedTuple

# While text is masked, these noncharacters stand for the quotes around JSON's own strings and for a backslash
# that is part of the text. A real backslash then only starts a JSON escape. No value takes in one of those or
# half of a string's quotes, so masked JSON stays valid.
STRING_START, STRING_END, BACKSLASH = "\ufdd1", "\ufdd2", "\ufdd3"
# A value may start with one of these, which is not masked with it.
OPENING_QUOTES = f"\"'`{STRING_START}"


class Rule(NamedTuple):
    """`value` is masked where it stands between `before` and `after`, unless all of it matches `unless`."""

    before: str
    value: str
    after: str = ""
    unless: str = ""

    @property
    def pattern(self) -> str:
        return f"({self.before})({self.value})({self.after})"


_STRUCTURE = rf"\\{STRING_START}{STRING_END}"
_CLOSING_QUOTE = f"""(?:{BACKSLASH}*["'`]|{STRING_END})"""
_MAYBE_QUOTE = f"""(?:{BACKSLASH}*["'`])?"""
_MAYBE_STRING = f"(?:{BACKSLASH}*[{OPENING_QUOTES}])?"
# The start of a word, also straight after a written-out "\n" or a terminal colour code.
_START = rf"(?:^|[^A-Za-z0-9\\]|{BACKSLASH}[nrt]|\[[0-9;]{{0,12}}m|%[0-9A-F]{{2}})"
_LINE_END = rf"(?:[ \t]*(?:[\r\n{STRING_END}]|{BACKSLASH}[nr]|{_CLOSING_QUOTE}|$)|[ \t]+#)"
_ON_THE_LINE = rf"[^\n{_STRUCTURE}]"


def _run(stops: str) -> str:
    """Characters up to one of `stops`, or up to a written-out escape."""
    return rf"""(?:[^{stops}{_STRUCTURE}{BACKSLASH}]|{BACKSLASH}{{1,4}}[^nrt"'\s{_STRUCTURE}{BACKSLASH}])+"""


_BARE = _run(r"""\s"'`""")
_QUOTED = "|".join(
    [
        *(quote + _run(rf"\n{quote}") for quote in "\"'`"),
        rf"{STRING_START}(?:[^{_STRUCTURE}]|\\[^u]|\\u....)+",
    ]
)
_ARGUMENT = f"{_QUOTED}|{_BARE}"

_KNOWN_SHAPES = (
    r"sk-(?:ant|proj|svcacct|admin|or|lf|live|test)-[\w-]{16,}",  # Anthropic, OpenAI, OpenRouter, Langfuse
    r"c?sk[-_][A-Za-z0-9]{20,}",
    r"[sr]k_(?:live|test)_\w{16,}|whsec_[\w+/=]{24,}|sq0(?:atp|csp)-[\w-]{22,}|shp(?:at|ca|pa|ss)_\w{32}",
    r"gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}|gl(?:pat|rt|dt|ptt|cbt)-[\w.-]{20,}|ATATT3[\w=-]{40,}",
    r"(?:AKIA|ASIA)[A-Z0-9]{16}\b|(?:ABSK|bedrock-api-key-|IQoJb3JpZ2lu)[A-Za-z0-9+/=]{40,}",  # AWS
    r"AIza[\w-]{35}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}|1//0[\w-]{40,}",  # Google
    r"[\w.~-]{3}\dQ~[\w.~-]{31,34}",  # Microsoft Entra
    r"(?:xox[abceprs]|xapp)-[\w-]{10,}|hooks\.slack\.com/(?:services|workflows|triggers)/[\w/]{20,}",
    r"discord(?:app)?\.com/api/webhooks/\d+/[\w-]{30,}|[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,38}\b",
    r"(?:npm|hf|gsk|r8|sbp|do[opr]_v1|lin_api|ntn|secret|rubygems|pat|nfp|napi)_[A-Za-z0-9]{30,}",
    r"(?:sb_secret|dckr_pat|figd|glsa|glc|sntry[su]|lsv2_(?:pt|sk)|pcsk|pscale_(?:pw|tkn))_[\w+/=-]{24,}",
    r"(?:xai|pplx|tvly(?:-dev)?|key|fc)-[A-Za-z0-9]{30,}|(?:nvapi-|pypi-AgE|tskey-|PMAK-|xkeysib-)[\w-]{30,}",
    r"hv[sb]\.[\w-]{24,}|dp\.(?:pt|st|sa)\.[\w.-]{40,}|dapi[0-9a-f]{32}|AGE-SECRET-KEY-1[A-Z0-9]{50,}",
    r"SG\.[\w-]{20,}\.[\w-]{20,}",  # SendGrid
    r"eyJ[\w-]{8,300}\.eyJ[\w-]{8,}(?:\.[\w-]*)?",  # JSON web tokens
    r"LS0tLS1CRUdJTi(?:BSU0EgUFJJ|BQUklWQVRF|BFQyBQUklW|BPUEVOU1NI)[A-Za-z0-9+/=]+",  # A key file in base64
    r"\$(?:2[aby]\$\d\d|argon2\w{1,2}|apr1|[56y])\$[\w./+$=,]{30,}",  # Password hashes
)
_KEY_LABEL = r"[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
_IN_STRING = f"[^{STRING_START}{STRING_END}]"

# Names, by their last word. Whatever stands before it does not matter.
_PASSWORD = r"(?:(?i:pass(?:word|wd|phrase|code)|pwd|[a-z0-9][_.-](?:pass|pw|psk))|\bpass|requirepass)"
_KEY_KINDS = (
    "api|access|secret|private|account|auth|app|client|encryption|signing|master|license|subscription"
)
_SECRET = rf"(?:(?i:secret|token|credential|(?:{_KEY_KINDS})[ _-]?key)|[A-Z0-9]_(?:KEY|PAT))"
_VARIABLE = r"(?:PASS(?:WORD|WD|PHRASE)|SECRET|TOKEN|APIKEY|[A-Z0-9]_(?:KEY|PASS|PWD?|PAT|AUTH)|KEY_BASE)"
# These name a secret only if the value looks like one.
_ANY_NAME = (
    rf"(?:(?:{_PASSWORD}|{_SECRET})(?:s|\d|_[A-Z0-9]{{1,12}}|[_-]?(?i:base|data|value|hash|string|b64|hex))?"
    r"|(?i:[_-]key(?:-data)?|\bauth|_auth|authorization|bearer|\bsalt|_salt|\bpsk|\bpw|sessid|jwt))"
)
# From a name to its value: password = , "password": , env["TOKEN"] = , **Password:** , api_key: str =
_ASSIGNED = (
    r"\]?\*{0,2}[ \t]{0,40}(?:(?:: ?| )&?(?i:(?:secret)?str(?:ing)?) ?=|=>|:=|={1,3}|:)\*{0,2}[ \t]{0,40}"
)
_GIVEN = f"{_CLOSING_QUOTE}?{_ASSIGNED}"
# The same in a call, a command, a sentence or a table.
_BESIDE = r", ?|\(|[ \t]{1,9}(?:(?:is|to|was):? |\| )?"
_SQL_PASSWORD = r"(?:PASSWORD|with password|(?i:identified(?: with \w+)? by)) "
_NETRC_PASSWORD = r"\blogin \S{1,64}\s{1,9}password "

_NOT_A_SECRET = "|".join(
    (
        # Where the secret comes from: $NAME, ${...}, $(...), %NAME%, {{ ... }}, <your key>, a path, a URL.
        r"\$(?:[A-Z_][A-Z0-9_]*|[A-Za-z_]+|\d)(?:\W.*)?|[$#%]?[{(].*|%[A-Za-z_]+%?\W*|[<\[].*",
        r"(?:~|\.\.?)?(?:/[a-z_.][a-z0-9_.-]*|/[A-Z][a-z]+)+(?:/.*)?|\w+://.*|[A-Z]+(?:_[A-Z]+\d?)+\W*",
        # Code: a call, a member, a type or a constant.
        r"[&*!+]?[A-Za-z_]+\d{0,3}(?:(?:\??\.|::|->)[A-Za-z_]+\d{0,3})*[(\[<].*",
        r"[&*!+]?[A-Za-z_]+\d{0,3}(?:(?:\??\.|::|->)[A-Za-z_]+\d{0,3})+\W*",
        r"(?i:true|false|null|none|nil|undefined|str|string|text|bytes|bool|boolean|number|required|optional)\W*",
        # A stand-in, or what follows the end of a string.
        r"\W+|.{0,3}|(?i:x+|redacted|(?:your|example)[ _-][a-z _-]*)|[\w-]*(?:\.\.\.|…|\*\*\*)\W*|[ ,;)].*",
    )
)
_A_NAME = r"(?i:(?:[a-z]+[_-])*(?:password|secret|token|key))\W*|[a-z]+(?:[A-Z][a-z]+)+\W*|[A-Za-z_]+[,;)}].*"
_A_LABEL = r"(?i:(?:.* )?password(?: .*)?)"
_PROSE = r".* .* .*"
# Made by a person and not by chance: short, without digits, or words and numbers that stand apart.
_WORD = r"(?:[A-Za-z]{1,31}(?:\d|32|64|256|512)?|\d{1,4})"
_READABLE = rf".{{0,7}}|[^A-Za-z]*[kM]?|.*….*|[\W_]*{_WORD}(?:[\W_]+{_WORD})*[\W_]*"

# Programs, and the option after which each takes a password.
_PASSWORD_OPTIONS = "|".join(
    rf"\b(?:{programs})\b{_ON_THE_LINE}{{0,120}}? (?:{option})"
    for programs, option in (
        (r"mysql\w{0,5}|mariadb|7z", "-p"),
        ("sshpass|(?:docker|podman|az|oc|registry) login|mongo(?:sh|dump|restore)?", "-p ?"),
        ("sqlcmd|bcp|zip|unzip", "-P ?"),
        ("redis-cli", "-a "),
        ("curl|wget|http", rf"(?:-u ?|-a |--(?:proxy-)?user[ =]){_MAYBE_QUOTE}[\w.@+-]{{0,64}}:"),
        ("gh secret set", "(?:-b|--body)[ =]"),
        ("openssl", "-pass(?:in|out)? pass:"),
    )
)
# A name and a value in fields of their own, as in Kubernetes, Terraform and .NET.
_VALUE_FIELD = (
    rf"{_CLOSING_QUOTE}?(?:[\s,:{{\d→]|{BACKSLASH}n){{1,40}}{_MAYBE_STRING}(?i:value|default){_CLOSING_QUOTE}?"
    rf" ?[:=] ?{BACKSLASH}*"
)

RULES = (
    # A private key, or the lines of one that was cut off at either end.
    Rule(
        "",
        rf"-----BEGIN{_KEY_LABEL}(?:[^{STRING_START}{STRING_END}-]|-{{1,4}}[^{_STRUCTURE}-])*-----END{_KEY_LABEL}",
    ),
    Rule("", rf"-----BEGIN{_KEY_LABEL}(?:{_IN_STRING}{{0,16}}?[A-Za-z0-9+/=]{{16,}})+"),
    Rule(
        "",
        rf"[A-Za-z0-9+/]{{64}}(?:[A-Za-z0-9+/=\s→]|{BACKSLASH}n)*(?:-----END{_KEY_LABEL})?",
        unless="[^-]*",
    ),
    Rule(_START, "|".join(_KNOWN_SHAPES)),
    Rule(r"\d{8}:", r"AA[\w-]{32,}"),  # Telegram bots
    # In a URL: user:password@host, where either part may hold an @, and token@host.
    Rule(
        r"://[\w.%+@-]{0,100}:",
        rf"""(?:[^\s"'`/{_STRUCTURE}{BACKSLASH}]{{1,200}}/){{0,2}}[^\s"'`/{_STRUCTURE}{BACKSLASH}]{{1,200}}""",
        r"@[\w\[$]",
        unless=r"\d+[/?].*|\$[A-Z_]+|[$#]?\{.*\}|<.*>|%[sv]|\*+|\.\.\.",
    ),
    Rule("://", r"[\w-]{20,}", "[@:]", unless=_READABLE),
    # Headers.
    Rule(
        rf"(?i:authorization){_GIVEN}{_MAYBE_STRING}(?i:basic|bearer|token|bot|api-?key) +",
        r"[\w.~+/=|:-]{6,}",
        unless=r"[A-Z_]+|[a-z]{1,15}|[\w-]*\.\.\.",
    ),
    Rule("(?i:bearer) +", r"[\w.~+/=|-]{16,}", unless=_READABLE),
    Rule(
        rf"(?:(?i:cookie){_CLOSING_QUOTE}?(?::| =) ?|--cookie ){_MAYBE_STRING}[\w.-]{{1,64}}=",
        _run(r"""\n"'`"""),
        unless=r"[$<{%].*|.{0,5}",
    ),
    # Where nothing but a secret can stand.
    Rule(
        rf"(?:{_PASSWORD_OPTIONS}|--[a-z-]{{0,20}}(?:password|passphrase)[ =]){BACKSLASH}*",
        _ARGUMENT,
        unless=f"{_NOT_A_SECRET}|-.*|flag|option",
    ),
    Rule(
        f"(?:{_PASSWORD}{_GIVEN}[bru]?|{_SQL_PASSWORD}){BACKSLASH}*",
        _QUOTED,
        _CLOSING_QUOTE,
        unless=f"{_NOT_A_SECRET}|{_A_LABEL}",
    ),
    Rule(
        f"(?:{_SECRET}|{_VARIABLE}){_GIVEN}[bru]?{BACKSLASH}*",
        _QUOTED,
        _CLOSING_QUOTE,
        unless=f"{_NOT_A_SECRET}|{_PROSE}|.{{0,5}}",
    ),
    Rule(f"(?:{_PASSWORD}|{_SECRET}){_VALUE_FIELD}", _ARGUMENT, unless=_NOT_A_SECRET),
    Rule(f"<[\\w:-]{{0,30}}(?:{_PASSWORD}|{_SECRET})>", _run(r"\n<"), "</", unless=_NOT_A_SECRET),
    # ?token=..., Pwd=...; and --token=..., which end at the next parameter.
    Rule(
        rf"(?:(?:[?&;]|--)[\w-]{{0,30}}(?:{_PASSWORD}|{_SECRET})|[?&](?:sig|(?:X-\w+-)?Signature))=",
        _run(r"""\s"'`&;"""),
        unless=_NOT_A_SECRET,
    ),
    Rule(f"{_VARIABLE}(?:=|: )", _BARE, unless=f"{_NOT_A_SECRET}|[A-Za-z_]+[,;)]+|\\d{{1,5}}"),
    # A setting on a line of its own, as in YAML, .ini and .netrc files.
    Rule(
        rf"(?:{_PASSWORD}{_ASSIGNED}|(?i:secret|api[_-]?key|token): |{_NETRC_PASSWORD}|requirepass )",
        _BARE,
        _LINE_END,
        unless=f"{_NOT_A_SECRET}|{_A_NAME}|#[0-9a-f]{{3,8}};",
    ),
    # A list of secrets in JSON becomes a list of one mask.
    Rule(
        rf"(?:{_PASSWORD}|{_SECRET})s?{STRING_END}:\[",
        rf"{STRING_START}[^\s{_STRUCTURE}]+(?:{STRING_END},{STRING_START}[^\s{_STRUCTURE}]+)*",
        STRING_END,
        unless=_READABLE,
    ),
    # Anywhere else, a value is as likely to be code or prose unless it looks random.
    Rule(
        rf"(?:{_ANY_NAME}(?:{_MAYBE_QUOTE}(?:{_ASSIGNED}|{_BESIDE}){_MAYBE_QUOTE}"
        rf"|{STRING_END}[:,]{STRING_START})|[?&](?:key|code)=)",
        rf"""[^\d\s"'`{_STRUCTURE}{BACKSLASH}]{{0,40}}\d(?:{_BARE})?""",
        unless=f"{_NOT_A_SECRET}|{_READABLE}",
    ),
)
