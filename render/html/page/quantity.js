// Numbers as people read them, exactly as lib/quantity.c writes them.

/** @typedef {[suffix: string, size: number, below: number][]} Scales */

/** @type {Scales} */
const TIME_SCALES = [
  [" ns", 1, 1000],
  [" µs", 1e3, 1000],
  [" ms", 1e6, 1000],
  [" s", 1e9, 600],
  [" min", 60e9, 600],
  [" h", 3600e9, Infinity],
];

/** @type {Scales} */
const BYTE_SCALES = [
  [" B", 1, 1000],
  [" KiB", 2 ** 10, 1000],
  [" MiB", 2 ** 20, 1000],
  [" GiB", 2 ** 30, 1000],
  [" TiB", 2 ** 40, Infinity],
];

/**
 * As printf does, and toFixed() does not, this rounds an exact tie to the even digit.
 * @param {number} value
 * @param {number} decimals
 */
function fixed(value, decimals) {
  const isTie = Math.abs(value * 2 ** (decimals + 1)) % 2 === 1;
  const even = (2 * Math.round((value * 10 ** decimals) / 2)) / 10 ** decimals;
  return (isTie ? even : value).toFixed(decimals);
}

/** @param {number} value */
const threeDigits = (value) =>
  fixed(value, Math.abs(value) < 9.995 ? 2 : Math.abs(value) < 99.95 ? 1 : 0);

/**
 * @param {number} value
 * @param {"ns" | "bytes"} type
 */
export function scaleFor(value, type) {
  const scales = type === "ns" ? TIME_SCALES : BYTE_SCALES;
  const [suffix, size] =
    scales.find(([, size, below]) => Math.abs(value) / size < below - 0.5) ?? scales[0];
  return { suffix, size };
}

/** @param {number} ratio */
export function showPercent(ratio) {
  if (!Number.isFinite(ratio)) return "-";
  const percent = 100 * ratio;
  return `${fixed(percent, percent !== 0 && Math.abs(percent) < 0.095 ? 2 : 1)}%`;
}

/**
 * @param {number | null} value
 * @param {ColumnType} type
 */
export function showQuantity(value, type) {
  if (value === null) return "-";
  switch (type) {
    case "ns":
    case "bytes": {
      const { suffix, size } = scaleFor(value, type);
      return value === 0 ? "0" : (size === 1 ? value : threeDigits(value / size)) + suffix;
    }
    case "ratio":
      return showPercent(value);
    case "real":
      return threeDigits(value);
    case "boolean":
      return value ? "yes" : "no";
    default:
      return value.toLocaleString("en-US");
  }
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const showCount = (count, noun) =>
  `${showQuantity(count, "count")} ${noun}${count === 1 ? "" : "s"}`;
