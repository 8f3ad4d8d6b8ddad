// Numbers and times for people. Times are in the reader's zone.

const LEVELS = ["TRACE", "DEBUG", "INFO", "WARN", "ERROR"];
const MEASURES = ["events", "bytes", "weight"];
const DAY = 86400000;

const numberFormat = (options) => new Intl.NumberFormat("en-US", options).format;
const whole = numberFormat({ maximumFractionDigits: 0 });
const brief = numberFormat({ notation: "compact", maximumSignificantDigits: 3 });
const cents = numberFormat({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
const price = numberFormat({ minimumFractionDigits: 2, maximumFractionDigits: 12 });

const money = (cost) => (cost > 0 && cost < 0.005 ? "<0.01" : cents(cost));
const plural = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const capitalized = (word) => word[0].toUpperCase() + word.slice(1);
const simpleName = (name) => name.slice(name.lastIndexOf(".") + 1);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function size(bytes) {
  const units = ["B", "kB", "MB", "GB", "TB", "PB", "EB"];
  const rounded = Number(bytes.toPrecision(3));
  const unit = Math.max(0, Math.floor(Math.log10(rounded) / 3));
  return `${brief(rounded / 1000 ** unit)} ${units[unit]}`;
}

function percent(part, total) {
  const share = total > 0 ? (100 * part) / total : 0;
  return share > 0 && share < 0.05 ? "<0.1%" : `${share.toFixed(1)}%`;
}

const amount = (measure, value) => (measure === "bytes" ? size(value) : brief(value));

function duration(seconds) {
  const units = [[2 * 86400, 86400, "day"], [7200, 3600, "hour"], [120, 60, "minute"], [0, 1, "second"]];
  const [, length, name] = units.find(([least, unit]) => seconds >= least || seconds === unit);
  const count = Number((seconds / length).toFixed(1));
  return `${count} ${name}${count === 1 ? "" : "s"}`;
}

function timeFormat(options) {
  const format = new Intl.DateTimeFormat("en-GB", options);
  return (time) => format.format(new Date(time));
}

const DATE = { day: "numeric", month: "short" };
const CLOCK = { hour: "2-digit", minute: "2-digit" };
const FULL = { ...DATE, ...CLOCK, year: "numeric", timeZoneName: "short" };
const date = timeFormat(DATE);
const clock = timeFormat(CLOCK);
const preciseClock = timeFormat({ ...CLOCK, second: "2-digit" });
const moment = timeFormat({ ...DATE, ...CLOCK });
const fullMoment = timeFormat(FULL);

function period({ from, to }) {
  const seconds = new Date(to) - new Date(from) < 600000 ? { second: "2-digit" } : {};
  return new Intl.DateTimeFormat("en-GB", { ...FULL, ...seconds }).formatRange(new Date(from), new Date(to));
}

/** The field that has costs, if prices were given: by the month, or in all for a log without times. */
const costKey = (data) => ["monthlyCost", "cost"].find((key) => key in data);

/** Each instance watches its own rates. Against a usual rate near zero, a factor says nothing. */
function surgeText({ rate, baseline, factor }, data) {
  const where = data.byInstance.length > 1 ? " on the instance where it surged most" : "";
  const comparison = factor * baseline < 0.99 * rate
    ? `up from ${baseline > 0 ? "almost " : ""}none`
    : `${brief(factor)} times its usual ${brief(baseline)}`;
  return `${brief(rate)} a second${where}, ${comparison}`;
}

/** A distinct count: ~ for an estimate, + for a minimum, ? if no event had the key. */
function distinct(owner, name) {
  if (!Object.hasOwn(owner.distinct ?? {}, name)) return "?";
  const error = owner.distinctError?.[name] ?? {};
  return (error.standardError > 0 ? "~" : "") + whole(owner.distinct[name]) + (error.atLeast ? "+" : "");
}
