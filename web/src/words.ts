// Every word and number format. Messages that Python also prints live with the Python.
import gradingEn from "../../py/initlab/locales/en/grading.json";
import reportsEn from "../../py/initlab/locales/en/reports.json";
import settingsEn from "../../py/initlab/locales/en/settings.json";
import gradingTr from "../../py/initlab/locales/tr/grading.json";
import reportsTr from "../../py/initlab/locales/tr/reports.json";
import settingsTr from "../../py/initlab/locales/tr/settings.json";
import en from "../locales/en.json";
import tr from "../locales/tr.json";
import type { Message, Params, Settings, Summary } from "./report";
import { language } from "./state";

function locale(lang: string, words: Record<string, string>) {
  return {
    words,
    whole: new Intl.NumberFormat(lang, { maximumFractionDigits: 0 }),
    digits: new Intl.NumberFormat(lang, { maximumSignificantDigits: 3 }),
    percent: new Intl.NumberFormat(lang, { style: "percent", maximumFractionDigits: 1 }),
  };
}
const locales = {
  en: locale("en", { ...gradingEn, ...reportsEn, ...settingsEn, ...en }),
  tr: locale("tr", { ...gradingTr, ...reportsTr, ...settingsTr, ...tr }),
};

export function t(code: string, params: Params = {}): string {
  const text = locales[language()].words[code];
  if (text === undefined) console.error(`No words for ${code}`);
  return (text ?? code).replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = params[name];
    return typeof value === "string" ? value : number(value);
  });
}

export const say = ({ code, params }: Message): string => t(code, params);

export function power(exponent: number): string {
  return `10${`${exponent}`.replace(/./g, (c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)] ?? "⁻")}`;
}

/** Three significant digits; whole numbers in full. */
export function number(value: number | null | undefined): string {
  if (value === null || value === undefined) return "–";
  const { whole, digits } = locales[language()];
  const size = Math.abs(value);
  if (Number.isSafeInteger(value) || (size >= 1e3 && size < 1e6)) return whole.format(value + 0).replace("-", "−");
  if (size >= 1e-4 && size < 1e3) return digits.format(value).replace("-", "−");
  return scientific(value);
}

export function scientific(value: number): string {
  const [mantissa, exponent] = value.toExponential(1).split("e").map(Number);
  return `${mantissa === 1 ? "" : `${number(mantissa)}·`}${power(exponent ?? 0)}`;
}

export const percent = (share: number): string => locales[language()].percent.format(share);

/** A setting's text with the language's decimal mark. Python reads either. */
export const decimal = (text: string): string => (language() === "tr" ? text.replace(".", ",") : text);

export function statistic(summary: Summary, field: "mean" | "std" | "rms"): string {
  return summary.state.endsWith("flow") ? t(`state.${summary.state}`) : number(summary[field]);
}

export function methodName(method: string): string {
  const [name, value] = method.split(":");
  return value === undefined ? t(`method.${name}`) : `${t(`method.${name}`)} ${decimal(value)}`;
}

/** "784 → 256 ×8 → 10". Sizes are identifiers here, so they take no thousands mark. */
export function networkText(sizes: number[]): string {
  const starts = sizes.flatMap((size, i) => (size === sizes[i - 1] ? [] : [i]));
  const runs = starts.map((start, i) => [sizes[start], (starts[i + 1] ?? sizes.length) - start]);
  return runs.map(([size, count]) => (count === 1 ? `${size}` : `${size} ×${count}`)).join(" → ");
}

/** A report's settings in one line, for the foot of an exported chart. */
export function settingsText({ layers, method: _, ...rest }: Settings): string {
  const parts = Object.entries(rest).map(([name, value]) => {
    const named = typeof value === "string" && name !== "seed";
    return `${t(`setting.${name}`)}: ${named ? t(`${name}.${value}`) : decimal(`${value}`)}`;
  });
  return [`${t("setting.layers")}: ${networkText(layers)}`, ...parts].join(" · ");
}
