// How numbers and days are written. A day is ISO text, so days compare as strings.

const numberFormat = (options) => new Intl.NumberFormat("en-US", options).format;
const inCents = numberFormat({ style: "currency", currency: "USD", signDisplay: "negative" });
const count = numberFormat({});
const compact = numberFormat({ notation: "compact", maximumFractionDigits: 1 });

// An amount under half a cent is not passed off as nothing, nor is one without a price.
function dollars(amount) {
  if (amount === null) return "unpriced";
  return amount > 0 && amount < 0.005 ? "<$0.01" : inCents(amount).replace("-", "−");
}

const shareOf = (amount, parts) => (amount === null ? null : amount / parts);
const percent = (part, whole) => (whole && part !== null ? `${((100 * part) / whole).toFixed(1)}%` : "–");
const counted = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

function pause(minutes) {
  if (minutes < 120) return `${minutes} min`;
  return minutes < 2880 ? `${Math.round(minutes / 60)} h` : `${Math.round(minutes / 1440)} days`;
}

const DAY_MS = 86400000;
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

const addDays = (day, days) => new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
const daysSpanned = (first, last) => (Date.parse(last) - Date.parse(first)) / DAY_MS + 1;
const weekdayOf = (day) => (new Date(day).getUTCDay() + 6) % 7;
const monthOf = (day) => `${day.slice(0, 7)}-01`;
const monthName = (day) => `${MONTHS[day.slice(5, 7) - 1]} ${day.slice(0, 4)}`;
const dayName = (day) => (day ? `${Number(day.slice(8))} ${monthName(day)}` : "undated");
const spanName = (first, last, name) => [...new Set([name(first), name(last)])].join(" – ");

const GRAINS = {
  day: { days: 1, start: (day) => day, end: (day) => day, name: (day) => `${WEEKDAYS[weekdayOf(day)]} ${dayName(day)}` },
  week: { days: 7, start: (day) => addDays(day, -weekdayOf(day)), end: (day) => addDays(day, 6), name: (day) => `Week of ${dayName(day)}` },
  month: { days: 30, start: monthOf, end: (day) => addDays(monthOf(addDays(day, 31)), -1), name: monthName },
};

const pathEnd = (path, folders = 1) => path.split(/[\\/]/).filter(Boolean).slice(-folders).join("/") || path;

// Each project's folder name, with as many parents as it takes to tell it from the others.
function shortNames(paths) {
  const names = new Map(paths.map((path) => [path, path]));
  for (const folders of [3, 2, 1]) {
    for (const [name, sharing] of Map.groupBy(paths, (path) => pathEnd(path, folders))) {
      if (sharing.length === 1) names.set(sharing[0], name);
    }
  }
  return names;
}
